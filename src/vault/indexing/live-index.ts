import { messageOf } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import type { VaultConfig } from "../../config/sections/vault.js";
import type { Embedder } from "../../models/types.js";
import type { Store } from "../../store/store.js";
import { keepVaultRows, readVaultRows, writeVaultRows } from "../../store/vault/vault-rows.js";
import { type IndexedFile, indexFiles } from "./indexer.js";
import { type Folder, foldersOf } from "./source-files.js";
import { buildIndex, type VaultIndex } from "./vault-index.js";
import { completeTexts } from "./vectors.js";

export interface IndexParts {
  readonly config: VaultConfig;
  /** Without one, the index is kept in memory only. */
  readonly store?: Store;
  readonly embedder: Embedder;
  readonly log: Log;
  /** Counts files as they are read, while the vault opens. */
  readonly onProgress?: (done: number, total: number) => void;
}

const DAY_MS = 24 * 3_600_000;

/** Keeps the index in step with the files and the store. A failure leaves the last good index in use. */
export class LiveIndex {
  readonly folders: readonly Folder[];
  files: readonly IndexedFile[] = [];
  indexedAt = new Date();
  lastError: string | undefined;
  onVector: ((done: number, total: number) => void) | undefined;
  /** Settles when the work in hand has ended, for better or worse. */
  embedding = Promise.resolve();
  private refreshing = Promise.resolve();
  private isRefreshQueued = false;
  private keptAt = 0;
  private readonly closing = new AbortController();
  private superseded = new AbortController();

  private constructor(
    private readonly parts: IndexParts,
    public index: VaultIndex,
  ) {
    this.folders = foldersOf(parts.config);
  }

  static async open(parts: IndexParts): Promise<LiveIndex> {
    const live = new LiveIndex(parts, await buildIndex([], []));
    await live.update(true);
    return live;
  }

  refresh(): void {
    if (this.isRefreshQueued) return;
    this.isRefreshQueued = true;
    this.refreshing = this.refreshing.then(async () => {
      this.isRefreshQueued = false;
      await this.update(false).catch((error: unknown) => this.fail(error));
    });
  }

  fail(error: unknown): void {
    if (this.closing.signal.aborted) return;
    this.lastError = messageOf(error);
    this.parts.log.error({ error: this.lastError }, "the vault's index is not up to date");
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.refreshing;
    this.superseded.abort();
    await this.embedding;
  }

  private async update(isFirst: boolean): Promise<void> {
    const { config, embedder, log, onProgress } = this.parts;
    if (!config) return;
    this.lastError = undefined;
    const files = await indexFiles(
      {
        folders: this.folders,
        maxFileKb: config.max_file_kb,
        profile: embedder.profile,
        signal: this.closing.signal,
        readRows: async (keys) => (await this.withStore((store) => readVaultRows(store, keys))) ?? [],
        onInvalid: (error) => {
          if (isFirst) throw error;
          this.fail(error);
        },
        onProgress: isFirst ? onProgress : undefined,
      },
      this.files,
    );
    const texts = files.flatMap((file) => file.texts);
    if (files.length !== this.files.length || files.some((file, at) => file !== this.files[at])) {
      const terms = files.flatMap((file) => file.terms);
      this.index = await buildIndex(
        texts.flatMap((text) => text.units),
        terms,
      );
      this.files = files;
      this.indexedAt = new Date();
      const skipped = files.filter((file) => file.skipped).length;
      log.info(
        { files: files.length - skipped, skipped, units: this.index.units.length, terms: terms.length },
        "vault indexed",
      );
    }

    this.superseded.abort();
    this.superseded = new AbortController();
    const { signal } = this.superseded;
    this.embedding = this.embedding
      .then(async () => {
        if (Date.now() - this.keptAt > DAY_MS) {
          this.keptAt = Date.now();
          await this.withStore((store) =>
            keepVaultRows(
              store,
              texts.map(({ key }) => key),
              this.keptAt,
            ),
          );
        }
        await completeTexts(texts, {
          embedder,
          signal,
          write: async (rows) =>
            (await this.withStore((store) => writeVaultRows(store, rows, Date.now()).then(() => true))) ?? false,
          onProgress: (done, total) => this.onVector?.(done, total),
        });
      })
      .catch((error: unknown) => this.fail(error));
  }

  /** The store only saves work, so the vault goes on without it. */
  private async withStore<Result>(work: (store: Store) => Promise<Result>): Promise<Result | undefined> {
    try {
      return this.parts.store && (await work(this.parts.store));
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }
}
