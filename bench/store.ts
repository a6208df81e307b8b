// Measures what recording a decision costs, and the console's queries over a full store.
//   npm run bench:store -- [--decisions 1000000] [--only sqlite|postgres]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { sql } from "kysely";
import { pino } from "pino";
import { z } from "zod";
import { type Audit, openAudit } from "../dist/audit/audit.js";
import { pageQuery } from "../dist/audit/decision-filter.js";
import { auditSection, tracingSection } from "../dist/config/sections/operations.js";
import { openStore, type Store } from "../dist/store/store.js";
import { binaries, startPostgres } from "../test/support/postgres-server.js";
import { DAY_MS, fill, sample } from "./store/decisions.js";

const { values } = parseArgs({
  options: { decisions: { type: "string", default: "1000000" }, only: { type: "string" }, data: { type: "string" } },
});
const RATE = 2_000;
const ROUND_MS = 2_000;
const ROUNDS = 5;
const folder = mkdtempSync(join(tmpdir(), "sidecar-bench-"));

/** Microseconds of CPU for each event, over all of this process's threads, at a steady rate. Without `audit`, the baseline. */
async function cpuPerEvent(withBlocks: boolean, audit?: Audit): Promise<number> {
  const before = process.cpuUsage();
  const start = Date.now();
  let sent = 0;
  while (Date.now() - start < ROUND_MS) {
    for (; sent < ((Date.now() - start) * RATE) / 1000; sent++) {
      const event = sample(Date.now(), withBlocks);
      audit?.begin(undefined).end(event);
    }
    await sleep(5);
  }
  await audit?.find("");
  const { user, system } = process.cpuUsage(before);
  return (user + system) / sent;
}

async function queryTimes(audit: Audit): Promise<Record<string, number>> {
  const middle = new Date(Date.now() - 15 * DAY_MS).toISOString();
  const search = (query: object) => audit.search(pageQuery.parse(query));
  const filters = [undefined, "app-0", "app-19", "none"].flatMap((app) =>
    [undefined, "pass", "block", "error"].flatMap((action) =>
      [undefined, "rule-0", "rule-59", "none"].flatMap((rule) =>
        [{}, { to: middle }, { from: middle }].map((period) => ({ app, action, rule, ...period })),
      ),
    ),
  );
  const deep = await search({ to: middle });
  const groups: Record<string, (() => Promise<unknown>)[]> = {
    "overview, 4 ranges": (["1h", "24h", "7d", "30d"] as const).map((range) => () => audit.overview(range)),
    [`decisions, ${filters.length} filters`]: filters.map((filter) => () => search(filter)),
    "a page halfway down": [() => search({ cursor: deep.next })],
    "by request id": deep.decisions.map((event) => () => audit.find(event.id)),
  };
  const slowest: Record<string, number> = {};
  for (const [name, queries] of Object.entries(groups)) {
    for (const query of queries) {
      const start = performance.now();
      await query();
      slowest[name] = Math.max(slowest[name] ?? 0, performance.now() - start);
    }
  }
  return slowest;
}

async function bytesUsed({ db, kind }: Store): Promise<number> {
  const size =
    kind === "sqlite"
      ? sql<{ bytes: number }>`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`
      : sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`;
  return (await size.execute(db)).rows[0]?.bytes ?? 0;
}

async function measure(url: string): Promise<void> {
  const store = await openStore(url);
  const log = pino(pino.destination({ dest: join(folder, `${store.kind}.log`), sync: true }));
  const config = auditSection(z.string()).parse({});
  const audit = await openAudit({ config, tracing: tracingSection.parse({}), store, log });
  const count = Number(values.decisions);
  const start = performance.now();
  await fill(audit, count);
  console.log(`\n${store.kind}, ${count} decisions over 29 days`);
  console.log(`  filled at ${Math.round((count / (performance.now() - start)) * 1000)} a second`);
  console.log(`  ${Math.round((await bytesUsed(store)) / count)} bytes a decision`);
  for (const [name, ms] of Object.entries(await queryTimes(audit))) {
    console.log(`  ${name}: slowest ${ms.toFixed(1)} ms`);
  }
  for (const withBlocks of [false, true]) {
    const costs: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      costs.push((await cpuPerEvent(withBlocks, audit)) - (await cpuPerEvent(withBlocks)));
    }
    const median = costs.sort((left, right) => left - right)[ROUNDS >> 1]?.toFixed(1);
    console.log(`  ${median} µs of CPU a decision at ${RATE} a second, ${withBlocks ? "2%" : "none"} of them blocks`);
  }
  console.log(`  dropped ${audit.health().dropped.store}`);
  await audit.close();
  await store.close();
}

try {
  if (values.only !== "postgres") await measure(`sqlite:${join(folder, "bench.db")}`);
  if (values.only !== "sqlite" && binaries) {
    const postgres = await startPostgres();
    await measure(await postgres.newDatabase()).finally(postgres.close);
  } else if (!binaries) console.log("Skipped PostgreSQL: it is not installed.");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
