import { createLog } from "../../dist/base/log.js";
import { configSchema } from "../../dist/config/schema.js";
import { openModels } from "../../dist/models/models.js";
import type { Embedder } from "../../dist/models/types.js";
import type { Store } from "../../dist/store/store.js";
import { openVault, type Vault, type VaultQuery } from "../../dist/vault/vault.js";

export const DEFAULT: VaultQuery = { threshold: 0.7, hardened: false };
export const HARDENED: VaultQuery = { threshold: 0.5, hardened: true };

const log = createLog("silent");
const configWith = (vault: unknown) => configSchema(process.cwd()).parse({ vault, models: { injection: "off" } });
export const models = await openModels(configWith(undefined).models, log);

/** How often MiniLM was asked while scanning. */
export const embeddings = { count: 0 };

/** With `onDemand`, a unit is embedded only when a scanner needs it, as during a first indexing. */
export function open(vault: unknown, { store, onDemand }: { store?: Store; onDemand?: boolean } = {}): Promise<Vault> {
  const embedder: Embedder = {
    profile: models.embedder.profile,
    state: "ready",
    embed(text, lane) {
      if (lane === "request") embeddings.count++;
      return onDemand && lane === "background" ? new Promise(() => {}) : models.embedder.embed(text, lane);
    },
  };
  return openVault({ config: configWith(vault).vault, store, embedder, log, watch: false });
}

export async function countBlocked(vault: Vault, query: VaultQuery, texts: readonly string[]): Promise<number> {
  let blocked = 0;
  for (const text of texts) if ((await vault.createScanner(query).push(text, true)).findings.length > 0) blocked++;
  return blocked;
}

export async function shareBlocked(vault: Vault, query: VaultQuery, texts: readonly string[]): Promise<string> {
  const blocked = await countBlocked(vault, query, texts);
  return `${((100 * blocked) / texts.length).toFixed(1)}% (${blocked}/${texts.length})`;
}

export const wordsOf = (text: string) => text.match(/\s*\S+|\s+/g) ?? [];

/** How much of a text is released when it arrives a word at a time, or undefined if it is never blocked. */
export async function releasedBeforeBlock(vault: Vault, text: string): Promise<number | undefined> {
  const scanner = vault.createScanner(DEFAULT);
  const words = wordsOf(text);
  let released = 0;
  for (const [at, word] of words.entries()) {
    const { findings, settled } = await scanner.push(word, at === words.length - 1);
    if (findings.length > 0) return released;
    released = settled;
  }
  return undefined;
}

/** Of all threads, MiniLM's included. */
export async function cpuMs(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export async function medianCpuMs(work: () => Promise<unknown>, runs = 7): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await cpuMs(work));
  return times.sort((a, b) => a - b)[runs >> 1] ?? 0;
}
