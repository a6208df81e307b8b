import { existsSync } from "node:fs";
import { Kysely, sql } from "kysely";
import { SidecarError } from "../base/errors.js";
import type { AuditTables } from "./audit/tables.js";
import type { StoreKind } from "./columns.js";
import { dialectFor } from "./dialect.js";
import { type MigrationTables, migrate } from "./migrations.js";
import type { ResponseStateTables } from "./response-states.js";
import type { ThreatTables } from "./threats/tables.js";
import type { VaultTables } from "./vault/tables.js";

export type Tables = MigrationTables & AuditTables & ResponseStateTables & ThreatTables & VaultTables;

/** Every failure of `db` is a `store_unavailable` error. Whole numbers come back as numbers, and bytes as buffers. */
export interface Store {
  readonly db: Kysely<Tables>;
  readonly kind: StoreKind;
  /**
   * Runs a transaction that no other with the same name overlaps, in any replica or command. Use only the `db` that
   * it hands over: SQLite has one connection, so the outer one would wait for ever.
   */
  exclusively<Result>(name: string, work: (db: Kysely<Tables>) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** Opens `sqlite:FILE`, `sqlite::memory:` or `postgres://...`, and brings its tables up to date. */
export async function openStore(url: string): Promise<Store> {
  const file = sqliteFileOf(url);
  const kind = file ? "sqlite" : "postgres";
  const connections = file
    ? await (await import("./sqlite.js")).connectSqlite(file)
    : (await import("./postgres.js")).connectPostgres(url);
  const db = new Kysely<Tables>({ dialect: dialectFor(kind, connections) });
  const store: Store = {
    db,
    kind,
    exclusively: (name, work) =>
      db.transaction().execute(async (transaction) => {
        // An SQLite transaction already holds the file's one write lock.
        if (kind === "postgres") await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(transaction);
        return work(transaction);
      }),
    close: () => db.destroy(),
  };
  try {
    await migrate(store);
  } catch (error) {
    await store.close();
    throw error;
  }
  return store;
}

/** For commands that only read: run in the wrong folder, they would otherwise make an empty store and report on that. */
export async function openExistingStore(url: string): Promise<Store> {
  const file = sqliteFileOf(url);
  if (file && !existsSync(file)) {
    throw new SidecarError("invalid_config", `There is no store at ${file}. Use --config to name the server's config.`);
  }
  return openStore(url);
}

function sqliteFileOf(url: string): string | undefined {
  return url.startsWith("sqlite:") ? url.slice("sqlite:".length) : undefined;
}
