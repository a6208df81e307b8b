import type { Db, PeerRow } from "./tables.js";

const NEW_PEER = { sent: 0, received: 0, last_contact_at: null, send_error: null, receive_error: null };

export async function readPeer(db: Db, name: string): Promise<PeerRow> {
  return (
    (await db.selectFrom("peers").selectAll().where("name", "=", name).executeTakeFirst()) ?? { name, ...NEW_PEER }
  );
}

export async function updatePeer(db: Db, name: string, fields: Partial<Omit<PeerRow, "name">>): Promise<void> {
  await db
    .insertInto("peers")
    .values({ name, ...NEW_PEER, ...fields })
    .onConflict((conflict) => conflict.column("name").doUpdateSet(fields))
    .execute();
}
