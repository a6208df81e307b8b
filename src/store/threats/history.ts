import { type Change, readCounter, writeCounter } from "./change.js";
import type { Db, HistoryRow } from "./tables.js";

/** Ids have no gaps, so a range of them says how many entries there are. */
export async function appendHistory({ db }: Change, entries: readonly Omit<HistoryRow, "id">[]): Promise<void> {
  if (entries.length === 0) return;
  const last = await readCounter(db, "history");
  await db
    .insertInto("prompt_history")
    .values(entries.map((entry, index) => ({ ...entry, id: last + index + 1 })))
    .execute();
  await writeCounter(db, "history", last + entries.length);
}

export async function oldestHistoryId(db: Db): Promise<number | undefined> {
  return (await db.selectFrom("prompt_history").select("id").orderBy("id").limit(1).executeTakeFirst())?.id;
}

export function historyCodesAfter(db: Db, id: number, limit: number): Promise<Pick<HistoryRow, "id" | "bits">[]> {
  return db
    .selectFrom("prompt_history")
    .select(["id", "bits"])
    .where("id", ">", id)
    .orderBy("id")
    .limit(limit)
    .execute();
}

export async function findHistory(db: Db, ids: readonly number[]): Promise<HistoryRow[]> {
  return ids.length === 0 ? [] : db.selectFrom("prompt_history").selectAll().where("id", "in", ids).execute();
}
