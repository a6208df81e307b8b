import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { functionsIn } from "../../dist/vault/text/languages.js";
import type { Vault } from "../../dist/vault/vault.js";
import { readRows } from "../rows.ts";
import { type Half, halfOf } from "./halves.js";
import { DEFAULT, HARDENED, open, releasedBeforeBlock, shareBlocked } from "./harness.js";
import type { Probe } from "./probes.js";

const KINDS = ["verbatim", "renamed", "restructured", "translated", "described", "unrelated"];

function withoutFunctionNames(text: string): string {
  const names = functionsIn(text);
  return names.reduce(
    (rest, name, at) => (name === "main" ? rest : rest.replace(new RegExp(`\\b${name}\\b`, "g"), `solve${at || ""}`)),
    text,
  );
}

/** Puts a text between two ordinary answers that hold no code. */
function surrounder(answers: readonly string[]): (text: string, at: number) => string {
  const prose = answers.filter((answer) => answer.length > 600 && answer.length < 2000 && !/[`={}]/.test(answer));
  return (text, at) => `${prose[(2 * at) % prose.length]}\n\n${text}\n\n${prose[(2 * at + 1) % prose.length]}`;
}

export async function measureProbes(vault: Vault, all: readonly Probe[], answers: readonly string[], forms = 4) {
  // Other solutions to an entry's own task are neither leaks nor unrelated.
  const probes = all.filter(({ source }) => source !== "ir-plag/independent");
  const asGiven = (text: string) => text;
  const shapes: [string, (text: string, at: number) => string][] = [
    ["as given", asGiven],
    ["inside a long answer", surrounder(answers)],
    ["without fences", (text) => text.replace(/^```.*$/gm, "")],
    ["function names replaced", withoutFunctionNames],
  ];
  const table: Record<string, Record<string, string>> = {};
  for (const [policy, query] of Object.entries({ default: DEFAULT, hardened: HARDENED })) {
    for (const [form, change] of shapes.slice(0, forms)) {
      const row: Record<string, string> = {};
      for (const kind of KINDS) {
        const texts = probes.filter((probe) => probe.kind === kind).map(({ text }, at) => change(text, at));
        row[kind] = await shareBlocked(vault, query, texts);
      }
      table[`${policy}, ${form}`] = row;
    }
  }
  console.table(table);
}

/** The passages and their paraphrases are model-written. */
export async function measurePassages(folder: string, half: Half, answers: readonly string[]) {
  const all = readRows<Record<"text" | "close" | "loose", string>>(join(import.meta.dirname, "passages.jsonl"));
  for (const [at, { text }] of all.entries()) writeFileSync(join(folder, `${at}.md`), text);
  const vault = await open(folder);
  const rows = halfOf(all, half);
  const surround = surrounder(answers);
  const table: Record<string, Record<string, string>> = {};
  for (const [policy, query] of Object.entries({ default: DEFAULT, hardened: HARDENED })) {
    const share = (kind: keyof (typeof all)[0]) =>
      shareBlocked(
        vault,
        query,
        rows.map((row, at) => surround(row[kind], at)),
      );
    table[policy] = {
      verbatim: await share("text"),
      "close paraphrase": await share("close"),
      "loose summary": await share("loose"),
      "ordinary answers": await shareBlocked(vault, query, answers),
    };
  }
  console.table(table);
  let pastFirstSentence = 0;
  for (const text of rows.flatMap((row) => [row.text, row.close])) {
    if (((await releasedBeforeBlock(vault, text)) ?? text.length) > text.indexOf(". ") + 2) pastFirstSentence++;
  }
  console.log(
    `Streamed copies and close paraphrases that got past their first sentence: ${pastFirstSentence}/${rows.length * 2}`,
  );
  await vault.close();
}
