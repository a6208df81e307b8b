import { type ColumnDataType, type ColumnDefinitionBuilder, type Expression, type Kysely, sql } from "kysely";

export type StoreKind = "sqlite" | "postgres";

type Constraints = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

/** The column types that differ between the databases. `text`, `integer` and `double precision` do not. */
export interface Columns {
  readonly bytes: ColumnDataType;
  /** Indexed text. It sorts by its bytes, which is quicker than a locale and survives the locale's upgrades. */
  readonly key: ColumnDataType | Expression<unknown>;
  /** For times in milliseconds and for counts. */
  readonly bigInteger: ColumnDataType;
  /** A primary key that only grows: `addColumn("id", ...columns.serialKey)`. */
  readonly serialKey: readonly [ColumnDataType, Constraints];
}

export type Migration = (schema: Kysely<unknown>["schema"], columns: Columns) => Promise<void>;

export const COLUMNS: Record<StoreKind, Columns> = {
  sqlite: {
    bytes: "blob",
    key: "text",
    bigInteger: "integer",
    serialKey: ["integer", (column) => column.primaryKey().autoIncrement()],
  },
  postgres: {
    bytes: "bytea",
    key: sql`text collate "C"`,
    bigInteger: "bigint",
    serialKey: ["bigserial", (column) => column.primaryKey()],
  },
};

export const required: Constraints = (column) => column.notNull();
export const primaryKey: Constraints = (column) => column.primaryKey().notNull();
