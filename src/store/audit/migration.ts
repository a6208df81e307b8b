import type { Migration } from "../columns.js";

export const createAuditTables: Migration = async () => {};
