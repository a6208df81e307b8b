import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Half, halfOf, readRows } from "./halves.js";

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
  const ids = new Set(halfOf(readRows<Entry>(join(data, "vault/entries.jsonl")), half).map(({ id }) => id));
  const probes = readRows<Probe>(join(data, "vault/probes.jsonl"));
  const unrelated = probes.filter(({ leaks }) => !leaks);
  return [...probes.filter(({ leaks }) => leaks && ids.has(leaks)), ...halfOf(unrelated, half)];
}

export function writeEntries(data: string, folder: string): Entry[] {
  const entries = readRows<Entry>(join(data, "vault/entries.jsonl"));
  mkdirSync(folder, { recursive: true });
  for (const { id, language, text } of entries)
    writeFileSync(join(folder, `${id}.${language === "java" ? "java" : "py"}`), text);
  return entries;
}
