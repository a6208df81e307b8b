import { type Migration, primaryKey, required } from "../columns.js";

export const createAuditTables: Migration = async (schema, { bigInteger, key }) => {
  const withKeys = (table: string) =>
    schema
      .createTable(table)
      .addColumn("time", bigInteger, required)
      .addColumn("app", key, required)
      .addColumn("action", key, required);

  await withKeys("decisions").addColumn("id", key, primaryKey).addColumn("event", "text", required).execute();
  await withKeys("decision_rules")
    .addColumn("id", key, required)
    .addColumn("rule", key, required)
    .addPrimaryKeyConstraint("decision_rules_key", ["id", "rule"])
    .execute();

  // With one search for each action, these four serve every mix of filters without reading a row that it rejects.
  for (const [name, table, ...filters] of [
    ["decisions_by_action", "decisions"],
    ["decisions_by_app", "decisions", "app"],
    ["decisions_by_rule", "decision_rules", "rule"],
    ["decisions_by_rule_and_app", "decision_rules", "rule", "app"],
  ] as const) {
    await schema
      .createIndex(name)
      .on(table)
      .columns([...filters, "action", "time", "id"])
      .execute();
  }

  await schema
    .createTable("decision_counts")
    .addColumn("step", "integer", required)
    .addColumn("start", bigInteger, required)
    .addColumn("series", key, required)
    .addColumn("name", key, required)
    .addColumn("count", bigInteger, required)
    .addPrimaryKeyConstraint("decision_counts_key", ["step", "series", "start", "name"])
    .execute();
};
