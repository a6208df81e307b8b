import { type Migration, primaryKey, required } from "./columns.js";
import type { Store } from "./store.js";

export type ResponseState = "hardened" | "blocked";

export interface ResponseStateTables {
  response_states: { id: string; state: ResponseState };
}

/** What became of answers that the provider stores, since a later request can continue from one by its id. */
export interface ResponseStates {
  get(id: string): Promise<ResponseState | undefined>;
  /** A blocked answer stays blocked. */
  set(id: string, state: ResponseState): Promise<void>;
}

export const createResponseStateTable: Migration = (schema) =>
  schema
    .createTable("response_states")
    .addColumn("id", "text", primaryKey)
    .addColumn("state", "text", required)
    .execute();

export function createResponseStates({ db }: Store): ResponseStates {
  return {
    async get(id) {
      const row = await db.selectFrom("response_states").select("state").where("id", "=", id).executeTakeFirst();
      return row?.state;
    },
    async set(id, state) {
      await db
        .insertInto("response_states")
        .values({ id, state })
        .onConflict((conflict) =>
          conflict.column("id").doUpdateSet({ state }).where("response_states.state", "!=", "blocked"),
        )
        .execute();
    },
  };
}
