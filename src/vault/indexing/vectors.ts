import type { Embedder, Lane } from "../../models/types.js";
import type { VaultRow } from "../../store/vault/vault-rows.js";
import { embedCompactly } from "../meaning.js";
import type { IndexedText } from "./indexed-text.js";
import type { Unit } from "./unit.js";

const WRITE_EVERY_MS = 1000;
const MOST_ROWS_A_WRITE = 100;

/** A scanner that needs a vector before its turn makes it at once, so first indexing leaves no gap in protection. */
export async function vectorOf(unit: Unit, embedder: Embedder, lane: Lane): Promise<Int8Array | undefined> {
  if (unit.pendingText !== undefined) {
    unit.vector = await embedCompactly(embedder, unit.pendingText, lane);
    unit.pendingText = undefined;
  }
  return unit.vector;
}

export interface VectorWork {
  readonly embedder: Embedder;
  readonly signal: AbortSignal;
  /** Resolves to whether the rows were stored. */
  write(rows: readonly VaultRow[]): Promise<boolean>;
  onProgress?(done: number, total: number): void;
}

/** Embeds what lacks a vector, one unit at a time, and stores each text once it is complete. */
export async function completeTexts(texts: readonly IndexedText[], work: VectorWork): Promise<void> {
  const unstored = texts.filter((text) => !text.isStored).map((text) => ({ text, pending: text.pending }));
  const total = unstored.reduce((sum, { pending }) => sum + pending.length, 0);
  const complete: IndexedText[] = [];
  let writtenAt = Date.now();
  const write = async () => {
    const batch = complete.splice(0);
    const isStored = batch.length > 0 && (await work.write(batch.map((text) => text.toRow())));
    for (const text of batch) text.isStored = isStored;
    writtenAt = Date.now();
  };
  let done = 0;
  try {
    for (const { text, pending } of unstored) {
      for (const unit of pending) {
        if (work.signal.aborted) return;
        await vectorOf(unit, work.embedder, "background");
        done++;
        work.onProgress?.(done, total);
      }
      if (complete.push(text) >= MOST_ROWS_A_WRITE || Date.now() - writtenAt > WRITE_EVERY_MS) await write();
    }
  } finally {
    await write();
  }
}
