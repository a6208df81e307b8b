import { createHash } from "node:crypto";
import { join } from "node:path";
import { z } from "zod";
import { readJsonLines } from "../../dist/base/json-lines.js";

const HISTORY_SIZE = 10_000;

const pairRow = z.object({ a: z.string(), b: z.string(), same: z.boolean(), source: z.string() });
const labelledRow = z.object({ text: z.string(), label: z.int(), role: z.string() });

export type Pair = z.output<typeof pairRow>;
export type Corpus = Awaited<ReturnType<typeof readCorpus>>;

/** Distinct texts in an order that depends on nothing but the texts. */
export function shuffled(texts: Iterable<string>): string[] {
  const keyed = [...new Set(texts)].map((text) => ({ text, key: createHash("sha256").update(text).digest("hex") }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ text }) => text);
}

/** Splits the data in two: no text that the calibration sees is reported on. */
export async function readCorpus(folder: string) {
  const pairs = (name: string) => readJsonLines(join(folder, "fingerprint", `${name}-pairs.jsonl`), pairRow);
  const rows = (name: string) => readJsonLines(join(folder, "injection", `${name}.jsonl`), labelledRow);
  const [attackPairs, generalPairs] = [await pairs("attack"), await pairs("general")];
  const paired = new Set([...attackPairs, ...generalPairs].flatMap(({ a, b }) => [a, b]));
  const collected = [...(await rows("train")), ...(await rows("dev"))].filter(({ text }) => !paired.has(text));
  const written = await rows("train-extra");
  const ordinaryIn = (from: typeof written) =>
    shuffled(from.filter(({ label }) => label === 0).map(({ text }) => text));
  const attacksIn = (from: typeof written) =>
    shuffled(from.filter(({ label, role }) => label === 1 && role === "user").map(({ text }) => text));

  const ordinary = ordinaryIn(collected);
  const attacks = attacksIn(collected);
  const half = Math.floor(attacks.length / 2);
  return {
    calibration: {
      ordinary: shuffled([...ordinary.slice(HISTORY_SIZE), ...ordinaryIn(written)]),
      attacks: attacks.slice(0, half),
    },
    attackPairs,
    generalPairs,
    history: ordinary.slice(0, HISTORY_SIZE),
    collectedAttacks: attacks.slice(half),
    writtenAttacks: attacksIn(written),
  };
}
