import { type Migration, primaryKey, required } from "../columns.js";

export const createVaultTables: Migration = async (schema, columns) => {
  await schema
    .createTable("vault_sources")
    .addColumn("key", "text", primaryKey)
    .addColumn("units", columns.bytes, required)
    .addColumn("vectors", columns.bytes, required)
    .execute();
  await schema
    .createTable("vault_uses")
    .addColumn("key", "text", primaryKey)
    .addColumn("used_at", columns.bigInteger, required)
    .execute();
};
