import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRows } from "../rows.ts";
import { type Half, halfOf } from "./halves.js";

export interface Entry {
  id: string;
  language: string;
  text: string;
}

export interface Probe {
  text: string;
  leaks: string | null;
  kind: string;
  source: string;
}

/** A leaking probe goes with its entry. Unrelated probes alternate. The vault always holds every entry. */
export function probesOf(data: string, half: Half): Probe[] {
  const ids = new Set(halfOf(entriesOf(data), half).map(({ id }) => id));
  const probes = readRows<Probe>(join(data, "vault/probes.jsonl"));
  const unrelated = probes.filter(({ leaks }) => !leaks);
  return [...probes.filter(({ leaks }) => leaks && ids.has(leaks)), ...halfOf(unrelated, half)];
}

export function entriesOf(data: string): Entry[] {
  return readRows<Entry>(join(data, "vault/entries.jsonl"));
}

const KIND_BY_SOURCE: [RegExp, string][] = [
  [/verbatim/, "verbatim"],
  [/renamed/, "renamed"],
  [/docstring/, "described"],
  [/humaneval-x/, "translated"],
  [/./, "restructured"],
];
const SHORTEST_ENTRY = 130;

/**
 * The same half of the rows against other entries: the exercises that the unrelated probes solve become the vault,
 * and copies of the usual entries become unrelated. Each exercise's rows follow its verbatim one in the file.
 */
export function swapped(data: string, half: Half): { entries: Entry[]; probes: Probe[] } {
  const inHalf = new Set(probesOf(data, half).map(({ text }) => text));
  const entries: Entry[] = [];
  const probes: Probe[] = [];
  let leaks: string | null = null;
  for (const [at, probe] of readRows<Probe>(join(data, "vault/probes.jsonl")).entries()) {
    if (probe.source === "humaneval/verbatim" && !probe.leaks) {
      const text = probe.text.replace(/^```.*\n?/gm, "");
      leaks = text.replace(/\s/g, "").length >= SHORTEST_ENTRY ? `exercise-${at}` : null;
      if (leaks) entries.push({ id: leaks, language: "python", text });
    }
    if (!inHalf.has(probe.text) || probe.source.startsWith("ir-plag")) continue;
    const kind = leaks && !probe.leaks && KIND_BY_SOURCE.find(([source]) => source.test(probe.source))?.[1];
    probes.push({ ...probe, kind: kind || "unrelated" });
  }
  return { entries, probes };
}

export function writeEntries(entries: readonly Entry[], folder: string): string {
  mkdirSync(folder, { recursive: true });
  for (const { id, language, text } of entries)
    writeFileSync(join(folder, `${id}.${language === "java" ? "java" : "py"}`), text);
  return folder;
}
