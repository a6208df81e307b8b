import type { Migration } from "../columns.js";

export const createThreatTables: Migration = async () => {};
