import { isNode, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { YamlFile } from "../../base/yaml-file.js";
import { lettersOf } from "../text/words.js";
import type { Origin } from "./unit.js";

export interface Term {
  readonly text: string;
  readonly id: string;
  readonly location: string;
}

export interface SourceText extends Origin {
  readonly text: string;
  readonly knownCode: boolean;
}

export interface FileContent {
  readonly texts: readonly SourceText[];
  readonly terms: readonly Term[];
}

const term = z
  .string({ error: "expected text; put a number in quotes" })
  .max(200)
  .refine((text) => lettersOf(text).length >= 2, "a term needs at least two letters or digits");
const entry = z
  .strictObject({ id: z.string().min(1), terms: z.array(term).default([]), text: z.string().min(1).optional() })
  .refine(({ terms, text }) => terms.length > 0 || text !== undefined, 'an entry needs "terms" or "text"');
const schema = z.strictObject({ terms: z.array(term).default([]), entries: z.array(entry).default([]) });

/** A near miss counts, so that a misspelt key is an error and not a list of terms quietly read as a document. */
export function isEntriesFile(file: string, text: string): boolean {
  if (!/\.ya?ml$/i.test(file)) return false;
  return /^(?:terms|entries)\.ya?ml$/i.test(file) || /^["']?(?:terms?|entries)["']?[ \t]*:/im.test(text);
}

export function readEntries(path: string, file: string, text: string): FileContent {
  const content = new YamlFile(path, text).validate(schema);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter });
  const lineOf = (...key: (string | number)[]) => {
    const node = document.getIn(key, true);
    return lineCounter.linePos(isNode(node) ? (node.range?.[0] ?? 0) : 0).line;
  };
  const termAt = (text: string, id: string, line: number) => ({ text, id, location: `${file}:${line}-${line}` });
  return {
    terms: [
      ...content.terms.map((text, at) => termAt(text, `${file}#${at + 1}`, lineOf("terms", at))),
      ...content.entries.flatMap(({ id, terms }, at) => terms.map((text) => termAt(text, id, lineOf("entries", at)))),
    ],
    texts: content.entries.flatMap(({ id, text }, at) =>
      text === undefined ? [] : [{ id, file, line: lineOf("entries", at), text, knownCode: false }],
    ),
  };
}
