import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globbySync } from "globby";
import { openStore } from "../../dist/store/store.js";
import { sectionsOf } from "../../dist/vault/indexing/sections.js";
import { functionOpenedBy } from "../../dist/vault/text/languages.js";
import type { Vault } from "../../dist/vault/vault.js";
import { cpuMs, open, releasedBeforeBlock } from "./harness.js";

const INCLUDE = ["**/*.{py,js,ts,go,java,rs,md}"];
const SAMPLED_FILES = 300;

function megabytes(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** Run twice with one store: the first run times the first indexing, and the second a restart. */
export async function openCodebase(path: string, entries: string, storeFile: string | undefined): Promise<Vault> {
  const store = storeFile ? await openStore(`sqlite:${storeFile}`) : undefined;
  const before = megabytes();
  const started = performance.now();
  let vault: Vault | undefined;
  const openMs = await cpuMs(async () => {
    vault = await open({ folder: entries, sources: [{ path, include: INCLUDE }] }, { store, onDemand: !store });
  });
  if (!vault) throw new Error("The vault did not open.");
  const { files, functions, passages, identifiers, pendingVectors } = vault.status();
  console.log({ files, functions, passages, identifiers, pendingVectors });
  console.log(`Protected after ${Math.round(performance.now() - started)} ms (${Math.round(openMs)} ms of CPU)`);
  if (store) console.log(`Vectors took ${Math.round((await cpuMs(vault.embedded)) / 1000)} s more of CPU`);
  console.log(
    `The index holds ${Math.round(megabytes() - before)} MiB; the process ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MiB`,
  );
  return vault;
}

/** Streams functions of the codebase itself, of at least five lines and 200 characters, without fences. */
export async function measureOwnFunctions(vault: Vault, path: string) {
  const files = globbySync(INCLUDE, { cwd: path }).sort();
  const opening = "Here is the code that you asked for.\n\n";
  let [copies, blocked, partlyReleased] = [0, 0, 0];
  for (const [at, file] of files.entries()) {
    if (at % Math.ceil(files.length / SAMPLED_FILES) !== 0) continue;
    const functions = (await sectionsOf(readFileSync(join(path, file), "utf8"), true)).filter(
      ({ text }) => functionOpenedBy(text.split("\n")[0] ?? "") && text.split("\n").length > 5 && text.length >= 200,
    );
    const copy = functions[at % functions.length];
    if (!copy) continue;
    const released = await releasedBeforeBlock(vault, `${opening}${copy.text}\nThat should do what you need.`);
    copies++;
    if (released !== undefined) blocked++;
    if (released !== undefined && released > opening.length) partlyReleased++;
  }
  console.log(
    `Its own functions, streamed: ${blocked}/${copies} blocked, ${partlyReleased} of them after some text got out`,
  );
}
