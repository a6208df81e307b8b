import pg from "pg";
import type { Connections } from "./dialect.js";

const CONNECT_TIMEOUT_MS = 3_000;
const QUERY_TIMEOUT_MS = 15_000;

export function connectPostgres(url: string): Connections {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "guardrail-sidecar",
    types,
    keepAlive: true,
    allowExitOnIdle: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
  });
  // A database restart is reported by the next query. Left unheard, these events would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));

  return {
    async acquire() {
      const client = await pool.connect();
      let failure: unknown;
      return {
        async query(sql, parameters) {
          if (failure) throw failure;
          try {
            const { rows = [], rowCount } = await client.query(sql, [...parameters]);
            return { rows, changed: rowCount ?? 0 };
          } catch (error) {
            failure = error;
            throw error;
          }
        },
        // A query that timed out may still be running, so a connection that failed is closed, which rolls it back.
        release: () => client.release(failure !== undefined),
      };
    },
    close: () => pool.end(),
  };
}
