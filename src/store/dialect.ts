import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { messageOf, SidecarError } from "../base/errors.js";
import type { StoreKind } from "./columns.js";

export interface Rows {
  readonly rows: unknown[];
  readonly changed: number;
}

export interface Connection {
  query(sql: string, parameters: readonly unknown[]): Promise<Rows>;
  release(): void;
}

/** All that a database has to provide. */
export interface Connections {
  acquire(): Promise<Connection>;
  close(): Promise<void>;
}

const FLAVOURS = {
  sqlite: {
    // A deferred transaction that reads and then writes fails at once if another process wrote in between.
    begin: "begin immediate",
    Adapter: SqliteAdapter,
    Compiler: SqliteQueryCompiler,
    Introspector: SqliteIntrospector,
  },
  postgres: {
    // A replica whose machine vanishes would otherwise hold its locks until TCP gave up, hours later.
    begin: "begin; set local idle_in_transaction_session_timeout = '10s'",
    Adapter: PostgresAdapter,
    Compiler: PostgresQueryCompiler,
    Introspector: PostgresIntrospector,
  },
};

export function dialectFor(kind: StoreKind, connections: Connections): Dialect {
  const { begin, Adapter, Compiler, Introspector } = FLAVOURS[kind];
  const run = async (connection: DatabaseConnection, sql: string) => {
    await connection.executeQuery(CompiledQuery.raw(sql));
  };
  const driver: Driver = {
    init: async () => {},
    acquireConnection: async () => new StoreConnection(await connections.acquire().catch(unavailable)),
    beginTransaction: (connection) => run(connection, begin),
    commitTransaction: (connection) => run(connection, "commit"),
    // After a full disk or a lost connection there is nothing to roll back, and saying so would hide the cause.
    rollbackTransaction: (connection) => run(connection, "rollback").catch(() => {}),
    releaseConnection: async (connection: StoreConnection) => connection.inner.release(),
    destroy: () => connections.close(),
  };
  return {
    createDriver: () => driver,
    createAdapter: () => new Adapter(),
    createQueryCompiler: () => new Compiler(),
    createIntrospector: (db) => new Introspector(db),
  };
}

class StoreConnection implements DatabaseConnection {
  constructor(readonly inner: Connection) {}

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { rows, changed } = await this.inner.query(sql, parameters.map(portable)).catch(unavailable);
    return { rows: rows as Row[], numAffectedRows: BigInt(changed) };
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery(query);
  }
}

/** PostgreSQL refuses NUL in text, and SQLite stops reading at it. */
function portable(value: unknown): unknown {
  return typeof value === "string" && value.includes("\0") ? value.replaceAll("\0", "\uFFFD") : value;
}

export function unavailable(cause: unknown): never {
  // A refused connection to a name with two addresses is an AggregateError with no message of its own.
  const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
  throw new SidecarError("store_unavailable", `The store is unavailable: ${reason}`, { cause });
}
