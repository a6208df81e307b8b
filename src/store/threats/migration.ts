import { type Migration, primaryKey, required } from "../columns.js";

export const createThreatTables: Migration = async (schema, { bytes, bigInteger }) => {
  const index = (table: string, ...columns: string[]) =>
    schema
      .createIndex(`${table}_by_${columns.join("_")}`)
      .on(table)
      .columns(columns);
  const statements = [
    schema
      .createTable("fingerprints")
      .addColumn("source", "text", required)
      .addColumn("id", "text", required)
      .addColumn("position", bigInteger, required)
      .addColumn("revision", bigInteger, required)
      .addColumn("outbox_position", bigInteger)
      .addColumn("status", "text", required)
      .addColumn("profile", "text", required)
      .addColumn("alpha", "double precision", required)
      .addColumn("bits", bytes, required)
      .addColumn("clean_bits", bytes)
      .addColumn("reason", "text", required)
      .addColumn("region", "text")
      .addColumn("tool_names", "text", required)
      .addColumn("duplicate_of", "text")
      .addColumn("count", bigInteger, required)
      .addColumn("request_id", "text")
      .addColumn("app", "text")
      .addColumn("created_at", bigInteger, required)
      .addColumn("last_seen_at", bigInteger, required)
      .addColumn("expires_at", bigInteger, required)
      .addColumn("search_due", "integer", required)
      .addColumn("alert_id", "text")
      .addPrimaryKeyConstraint("fingerprints_key", ["id", "source"]),
    ...["position", "revision", "outbox_position", "search_due", "alert_id", "source"].map((column) =>
      index("fingerprints", column),
    ),
    schema
      .createTable("prompt_history")
      .addColumn("id", bigInteger, primaryKey)
      .addColumn("profile", "text", required)
      .addColumn("bits", bytes, required)
      .addColumn("request_id", "text", required)
      .addColumn("app", "text", required)
      .addColumn("time", bigInteger, required)
      .addColumn("score", "double precision", required),
    index("prompt_history", "time"),
    schema
      .createTable("alerts")
      .addColumn("id", "text", primaryKey)
      .addColumn("position", bigInteger, required)
      .addColumn("created_at", bigInteger, required)
      .addColumn("updated_at", bigInteger, required)
      .addColumn("webhook_due", "integer", required),
    index("alerts", "position"),
    index("alerts", "webhook_due"),
    schema
      .createTable("alert_matches")
      .addColumn("alert_id", "text", required)
      .addColumn("request_id", "text", required)
      .addColumn("app", "text", required)
      .addColumn("time", bigInteger, required)
      .addColumn("kind", "text", required)
      .addColumn("fingerprint_id", "text", required)
      .addColumn("score", "double precision", required)
      .addPrimaryKeyConstraint("alert_matches_key", ["request_id", "alert_id"]),
    index("alert_matches", "alert_id", "time"),
    schema
      .createTable("peers")
      .addColumn("name", "text", required)
      .addColumn("public_key", "text", required)
      .addColumn("sent", bigInteger, required)
      .addColumn("received", bigInteger, required)
      .addColumn("last_contact_at", bigInteger)
      .addColumn("send_error", "text")
      .addColumn("receive_error", "text")
      .addPrimaryKeyConstraint("peers_key", ["name", "public_key"]),
    schema
      .createTable("threat_counters")
      .addColumn("name", "text", primaryKey)
      .addColumn("value", bigInteger, required),
    schema
      .createTable("threat_markers")
      .addColumn("key", "text", primaryKey)
      .addColumn("expires_at", bigInteger, required),
    schema.createTable("identities").addColumn("name", "text", primaryKey).addColumn("private_key", "text", required),
  ];
  for (const statement of statements) await statement.execute();
};
