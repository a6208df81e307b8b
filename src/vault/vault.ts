import type { TextScanner } from "../base/finding.js";
import { type IndexParts, LiveIndex } from "./indexing/live-index.js";
import { createVaultScanner, type VaultQuery } from "./matching/scanner.js";
import { search, type VaultMatch } from "./matching/search.js";
import { statusOf, unitCountOf, type VaultStatus } from "./status.js";

export type { VaultQuery, VaultStatus };

export interface Vault {
  /** Reads one text against the index as it is now. Its `push` is synchronous unless it needs MiniLM or is huge. */
  createScanner(query: VaultQuery): TextScanner;
  /** For an operator: what a text matches or nearly matches, and why. */
  search(text: string, query: VaultQuery): Promise<VaultMatch[]>;
  status(): VaultStatus;
  /** Every protected file, with the number of its functions, passages and terms. */
  indexedFiles(): readonly { file: string; entries: number }[];
  /** Waits for the vectors that are being made in the background. A failure shows in `status`. */
  embedded(onProgress?: (done: number, total: number) => void): Promise<void>;
  close(): Promise<void>;
}

/** Resolves once every file is protected. Vectors are made in the background, or on demand if an answer needs one. */
export async function openVault(parts: IndexParts): Promise<Vault> {
  const live = await LiveIndex.open(parts);
  return {
    createScanner: (query) => createVaultScanner(live.index, parts.embedder, query),
    search: (text, query) => search(live.index, parts.embedder, text, query),
    status: () => statusOf(live),
    indexedFiles: () =>
      live.files.flatMap((file) =>
        file.skipped ? [] : [{ file: file.name, entries: unitCountOf(file) + file.terms.length }],
      ),
    embedded(onProgress) {
      live.onVector = onProgress;
      return live.settled();
    },
    close: () => live.close(),
  };
}
