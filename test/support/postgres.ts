import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe } from "vitest";
import { binaries, startPostgres } from "./postgres-server.js";

type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A suite with a server of its own. It is skipped, and says so, on a machine with no PostgreSQL. */
export function describePostgres(name: string, suite: (postgres: () => Postgres) => void) {
  if (!binaries) process.stderr.write(`Skipped "${name}": PostgreSQL is not installed.\n`);
  describe.skipIf(!binaries)(name, () => {
    let postgres: Postgres;
    beforeAll(async () => {
      postgres = await startPostgres();
    });
    afterAll(() => postgres?.close());
    suite(() => postgres);
  });
}

/** Runs a suite on both databases. Each call of `newStoreUrl` names an empty store. */
export function describeStores(name: string, suite: (newStoreUrl: () => Promise<string>) => void) {
  describe(`${name} on SQLite`, () => {
    let folder: string;
    let files = 0;
    beforeAll(() => {
      folder = mkdtempSync(join(tmpdir(), "sidecar-sqlite-"));
    });
    afterAll(() => rmSync(folder, { recursive: true, force: true }));
    suite(async () => `sqlite:${join(folder, `${++files}.db`)}`);
  });
  describePostgres(`${name} on PostgreSQL`, (postgres) => suite(() => postgres().newDatabase()));
}
