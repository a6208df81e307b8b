import { once } from "node:events";
import { appendFile, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf, SidecarError } from "../base/errors.js";
import { packageFile } from "../base/package-files.js";
import type { Connection, Connections, Rows } from "./dialect.js";
import type { SqliteReply, SqliteRequest } from "./sqlite-worker.js";

/** One connection in a worker thread, lent to one caller at a time, so that the event loop never waits for a disk. */
export async function connectSqlite(path: string): Promise<Connections> {
  if (path !== ":memory:") await createPrivately(path);
  const worker = new Worker(packageFile("dist/store/sqlite-worker.js"), {
    workerData: path,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  let stopped: Error | undefined;
  let awaited: ((reply: SqliteReply) => void) | undefined;
  const stop = (error: Error) => {
    stopped ??= error;
    awaited?.({ error: stopped.message });
  };
  worker.on("message", (reply: SqliteReply) => awaited?.(reply));
  worker.on("error", stop);
  worker.on("exit", () => stop(new Error("it is closed")));

  async function query(sql: string, parameters: readonly unknown[]): Promise<Rows> {
    if (stopped) throw stopped;
    const reply = await new Promise<SqliteReply>((resolve) => {
      awaited = resolve;
      worker.postMessage({ sql, parameters } satisfies SqliteRequest);
    });
    if ("error" in reply) throw new Error(`${path}: ${reply.error}`);
    for (const row of reply.rows) restoreBuffers(row);
    return reply;
  }

  let lastTurn = Promise.resolve();
  async function acquire(): Promise<Connection> {
    const previous = lastTurn;
    let endTurn: () => void;
    lastTurn = new Promise((resolve) => {
      endTurn = resolve;
    });
    await previous;
    worker.ref();
    return {
      query,
      release() {
        worker.unref();
        endTurn();
      },
    };
  }

  return {
    acquire,
    async close() {
      const connection = await acquire();
      if (!stopped) {
        worker.postMessage("close" satisfies SqliteRequest);
        await once(worker, "exit");
      }
      connection.release();
    },
  };
}

/** SQLite gives its journal files the permissions of the database file. */
async function createPrivately(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    // Closing a file drops every lock that this process holds on it, so one that exists is left unopened.
    await appendFile(path, "", { flag: "ax", mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST") throw error;
    });
  } catch (error) {
    throw new SidecarError("store_unavailable", `Cannot create the file named in "store": ${messageOf(error)}`);
  }
}

/** Crossing threads turns a buffer into a plain array of bytes. */
function restoreBuffers(row: Record<string, unknown>): void {
  for (const column in row) {
    const value = row[column];
    if (value instanceof ArrayBuffer) row[column] = Buffer.from(value);
    else if (value instanceof Uint8Array) row[column] = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  }
}
