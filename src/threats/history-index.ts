import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packageFile } from "../base/package-files.js";
import type { Store } from "../store/store.js";
import { historyCodesAfter, oldestHistoryId } from "../store/threats/history.js";
import type { IndexReply, IndexRequest } from "./history-worker.js";

const PAGE = 500;

/** The history's clean bits in a thread of their own, which starts when there is first something to search. */
export class HistoryIndex {
  private worker: Worker | undefined;
  private oldestId = 1;
  private newestId = 0;

  constructor(private readonly capacity: number) {}

  get size(): number {
    return Math.max(0, Math.min(this.capacity, this.newestId - this.oldestId + 1));
  }

  /** Loads a page of what any replica has added. Returns whether more may be left. */
  async loadMore(store: Store): Promise<boolean> {
    const page = await historyCodesAfter(store, this.newestId, PAGE);
    if (page.ids.length > 0) await this.ask(page);
    this.newestId = Math.max(this.newestId, ...page.ids);
    if (page.ids.length === PAGE) return true;
    this.oldestId = (await oldestHistoryId(store.db)) ?? this.newestId + 1;
    return false;
  }

  /** One call at a time. */
  async search(query: Uint8Array, radius: number, limit: number): Promise<IndexReply> {
    if (this.size === 0) return { newest: [], total: 0 };
    return this.ask({ query: Uint8Array.from(query), radius, oldestId: this.oldestId, limit });
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }

  private async ask(request: IndexRequest): Promise<IndexReply> {
    this.worker ??= this.start();
    const { worker } = this;
    worker.ref();
    worker.postMessage(request);
    const [reply] = await once(worker, "message");
    worker.unref();
    return reply;
  }

  private start(): Worker {
    const worker = new Worker(packageFile("dist/threats/history-worker.js"), {
      workerData: this.capacity,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    });
    // The call in hand fails, and the next one loads a new thread from the store.
    return worker.on("error", () => {
      this.worker = undefined;
      this.newestId = 0;
    });
  }
}
