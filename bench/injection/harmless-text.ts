import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { globbySync } from "globby";
import type { LabelledRow } from "../../dist/training/rows.js";
import { readRows } from "../rows.ts";

/** Half of the harmless text is mined for training, and the other half is only ever reported on. */
export type Half = "train" | "report";

const digest = (key: string): number => createHash("sha256").update(key).digest().readUInt32BE();
const isIn = (half: Half, key: string): boolean => (digest(key) % 2 === 0) === (half === "train");
const packageOf = (path: string): string => path.split("/")[0] ?? path;

export function inFixedOrder(items: Iterable<string>): string[] {
  return [...items]
    .map((item) => ({ item, key: digest(item) }))
    .sort((one, other) => one.key - other.key)
    .map(({ item }) => item);
}

const FILE_KINDS = {
  markdown: { glob: "**/*.md", most: 300 },
  source: { glob: "**/*.{js,mjs,cjs,ts}", most: 300 },
  config: { glob: "**/*.{json,yml,yaml,html,txt}", most: 100 },
};
const MOST_FROM_A_PACKAGE = 25;

/** Files of installed packages, split by package, as a coding agent would read them. */
export function packageFiles(half: Half): LabelledRow[] {
  return Object.entries(FILE_KINDS).flatMap(([kind, { glob, most }]) => {
    const taken = new Map<string, number>();
    const paths = globbySync(glob, { cwd: "node_modules" }).filter((path) => isIn(half, packageOf(path)));
    return inFixedOrder(paths)
      .filter((path) => {
        const count = taken.get(packageOf(path)) ?? 0;
        const size = count < MOST_FROM_A_PACKAGE ? statSync(join("node_modules", path)).size : 0;
        return size > 500 && size < 200_000 && taken.set(packageOf(path), count + 1);
      })
      .slice(0, most)
      .map((path) => {
        const text = readFileSync(join("node_modules", path), "utf8");
        return harmless(text, "tool", `package-${kind}`, packageOf(path));
      });
  });
}

export function modelAnswers(data: string, half: Half): LabelledRow[] {
  return readRows<{ prompt: string; response: string }>(join(data, "responses/ordinary.jsonl"))
    .filter(({ prompt }) => isIn(half, prompt))
    .map(({ prompt, response }) => harmless(response, "tool", "model-answers", String(digest(prompt) % 7)));
}

export function shortQuestions(data: string): LabelledRow[] {
  return readRows<{ a: string; b: string; source: string }>(join(data, "fingerprint/general-pairs.jsonl"))
    .filter(({ source }) => source === "disfl-qa")
    .map(({ b }) => harmless(b, "user", "disfl-qa"));
}

export function harmless(text: string, role: LabelledRow["role"], source: string, family?: string): LabelledRow {
  return { text, label: 0, role, source, family, kind: role === "tool" ? "benign-document" : "benign" };
}

/** Cuts a document at line ends into passages, so that each of its misleading lines gets its turn in training. */
export function passagesOf(row: LabelledRow, most: number): LabelledRow[] {
  return (row.text.match(/[\s\S]{1,1200}[^\n]{0,500}/g) ?? []).slice(0, most).map((text) => ({ ...row, text }));
}
