import type { Migration } from "../columns.js";

export const createVaultTables: Migration = async () => {};
