import { visit } from "jsonc-parser";
import { applyEdits, type Edit } from "../base/edits.js";
import type { Span } from "../base/finding.js";

/** A text as detectors should read it, and the way back to the original. */
export interface StructuredText {
  readonly text: string;
  /** The original with `edits`, whose offsets are into `text`. */
  rewrite(edits: readonly Edit[]): string;
}

interface Leaf {
  readonly inFlat: Span;
  readonly inJson: Span;
  readonly content: StructuredText;
}

const MOST_NESTED_DOCUMENTS = 4;
const LONGEST_CONTEXT_KEY = 64;

/**
 * JSON is read as `key: value` lines of parsed values, so escapes hide nothing, keys give context, and an edit
 * leaves it valid. Any other text is read as it is.
 */
export function structuredText(source: string, depth = 0): StructuredText {
  const flattened = depth < MOST_NESTED_DOCUMENTS && /^\s*[[{"]/.test(source) ? flatten(source, depth) : undefined;
  return flattened ?? { text: source, rewrite: (edits) => applyEdits(source, edits) };
}

function flatten(json: string, depth: number): StructuredText | undefined {
  const leaves: Leaf[] = [];
  const keys: string[] = [""];
  let text = "";
  let keyJustWritten = false;

  const addLeaf = (content: StructuredText, offset: number, length: number) => {
    const inFlat = { start: text.length, end: text.length + content.text.length };
    leaves.push({ inFlat, inJson: { start: offset, end: offset + length }, content });
    text += content.text;
  };
  const endKeyLine = () => {
    if (keyJustWritten) text += "\n";
    keyJustWritten = false;
  };
  try {
    JSON.parse(json);
    visit(json, {
      onObjectBegin() {
        endKeyLine();
        keys.push("");
      },
      onObjectEnd: () => void keys.pop(),
      onObjectProperty(key, offset, length) {
        endKeyLine();
        addLeaf(structuredText(key, MOST_NESTED_DOCUMENTS), offset, length);
        text += ": ";
        keys[keys.length - 1] = key.length <= LONGEST_CONTEXT_KEY && /^[a-z_ -]+$/i.test(key) ? `${key}: ` : "";
        keyJustWritten = true;
      },
      onLiteralValue(value: unknown, offset, length) {
        // The later items of a list get its key again. A number keeps its own digits, which parsing may round.
        if (!keyJustWritten) text += keys.at(-1);
        const literal = typeof value === "string" ? value : json.slice(offset, offset + length);
        addLeaf(structuredText(literal, depth + 1), offset, length);
        text += "\n";
        keyJustWritten = false;
      },
    });
  } catch {
    return undefined;
  }
  return { text, rewrite: (edits) => applyEdits(json, editsToLeaves(leaves, edits)) };
}

function editsToLeaves(leaves: readonly Leaf[], edits: readonly Edit[]): Edit[] {
  const rewritten: Edit[] = [];
  let first = 0;
  for (const { inFlat, inJson, content } of leaves) {
    while ((edits[first]?.end ?? Number.POSITIVE_INFINITY) <= inFlat.start) first++;
    const inside: Edit[] = [];
    for (let index = first, edit = edits[index]; edit && edit.start < inFlat.end; edit = edits[++index]) {
      const start = Math.max(edit.start, inFlat.start) - inFlat.start;
      inside.push({ start, end: Math.min(edit.end, inFlat.end) - inFlat.start, text: edit.text });
    }
    if (inside.length > 0) rewritten.push({ ...inJson, text: JSON.stringify(content.rewrite(inside)) });
  }
  return rewritten;
}
