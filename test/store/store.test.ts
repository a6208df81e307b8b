import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { COLUMNS } from "../../src/store/columns.js";
import { createResponseStates, deleteSomeOldResponseStates } from "../../src/store/response-states.js";
import { openStore } from "../../src/store/store.js";
import { describePostgres, describeStores } from "../support/postgres.js";

async function open(url) {
  const store = await openStore(url);
  onTestFinished(() => store.close());
  return store;
}

async function openWithSamples(url) {
  const store = await open(url);
  const columns = COLUMNS[store.kind];
  await store.db.schema
    .createTable("samples")
    .addColumn("id", ...columns.serialKey)
    .addColumn("bits", columns.bytes)
    .addColumn("count", columns.bigInteger)
    .addColumn("note", "text")
    .execute();
  return store;
}

function runScript(url, body) {
  const script = `
    import { createResponseStates } from "./dist/store/response-states.js";
    import { openStore } from "./dist/store/store.js";
    const store = await openStore(process.argv[1]);
    const states = createResponseStates(store);
    ${body}`;
  return spawn(process.execPath, ["--input-type=module", "-e", script, url], { stdio: ["ignore", "pipe", "inherit"] });
}

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sidecar-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

describeStores("the store", (newStoreUrl) => {
  it("gives back bytes, big numbers and text as they were put in", async () => {
    const { db } = await openWithSamples(await newStoreUrl());
    const bits = Uint8Array.from([9, 0, 255, 1]).subarray(1);
    await db.insertInto("samples").values({ bits }).execute();
    await db
      .insertInto("samples")
      .values({ count: 2 ** 52 + 1, note: "é😀\0'; --" })
      .execute();
    expect(await db.selectFrom("samples").selectAll().orderBy("id").execute()).toEqual([
      { id: 1, bits: Buffer.from([0, 255, 1]), count: null, note: null },
      { id: 2, bits: null, count: 2 ** 52 + 1, note: "é😀\uFFFD'; --" },
    ]);
  });

  it("undoes a transaction that fails, and goes on working", async () => {
    const { db } = await openWithSamples(await newStoreUrl());
    const failed = db.transaction().execute(async (transaction) => {
      await transaction.insertInto("samples").values({ id: 1 }).execute();
      await transaction.insertInto("samples").values({ id: 1 }).execute();
    });
    await expect(failed).rejects.toMatchObject({ code: "store_unavailable" });
    expect(await db.selectFrom("samples").selectAll().execute()).toEqual([]);
  });

  it("keeps exclusive work apart across replicas", async () => {
    const url = await newStoreUrl();
    const replicas = [await openWithSamples(url), await open(url)];
    await replicas[0].db.insertInto("samples").values({ count: 0 }).execute();
    const increment = async (db) => {
      const { count } = await db.selectFrom("samples").select("count").executeTakeFirstOrThrow();
      await db
        .updateTable("samples")
        .set({ count: count + 1 })
        .execute();
    };
    await Promise.all(Array.from({ length: 20 }, (_, index) => replicas[index % 2].exclusively("count", increment)));
    expect(await replicas[1].db.selectFrom("samples").select("count").execute()).toEqual([{ count: 20 }]);
  });

  it("lets several processes start on an empty store at once", async () => {
    const url = await newStoreUrl();
    const exits = ["a", "b", "c"].map((id) => once(runScript(url, `await states.set("${id}", "blocked");`), "exit"));
    expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0, 0]);
    expect(await (await open(url)).db.selectFrom("response_states").selectAll().execute()).toHaveLength(3);
  });

  it("keeps every acknowledged write when its process is killed", async () => {
    const url = await newStoreUrl();
    const writer = runScript(
      url,
      `for (let id = 0; ; id++) console.log(await states.set(\`\${id}\`, "blocked") ?? id);`,
    );
    const acknowledged = [];
    for await (const id of createInterface(writer.stdout)) if (acknowledged.push(id) === 30) writer.kill("SIGKILL");
    const states = createResponseStates(await open(url));
    expect(acknowledged.length).toBeGreaterThanOrEqual(30);
    expect(new Set(await Promise.all(acknowledged.map(states.get)))).toEqual(new Set(["blocked"]));
  });

  it("refuses a store from a newer release", async () => {
    const url = await newStoreUrl();
    await (await open(url)).db.insertInto("sidecar_migrations").values({ name: "audit-99" }).execute();
    await expect(openStore(url)).rejects.toThrow(/newer release \(migration audit-99\)/);
  });

  it("never lowers a blocked response to hardened", async () => {
    const states = createResponseStates(await open(await newStoreUrl()));
    const seen = [await states.get("resp_1")];
    for (const state of ["hardened", "blocked", "hardened"] as const) {
      await states.set("resp_1", state);
      seen.push(await states.get("resp_1"));
    }
    expect(seen).toEqual([undefined, "hardened", "blocked", "blocked"]);
  });

  it("keeps a response's state under any id, without the id, until it is long expired", async () => {
    const store = await open(await newStoreUrl());
    const states = createResponseStates(store);
    const id = `zoe@mailbox.org ${randomBytes(4_000).toString("hex")}`;
    await states.set(id, "hardened");
    expect(JSON.stringify(await store.db.selectFrom("response_states").selectAll().execute())).not.toContain("zoe@");
    const afterDays = async (days) => {
      await deleteSomeOldResponseStates(store, Date.now() + days * 86_400_000);
      return states.get(id);
    };
    expect([await afterDays(399), await afterDays(401)]).toEqual(["hardened", undefined]);
  });
});

describe("an SQLite file", () => {
  it("is private to its owner, with its journal and its new folder", async () => {
    const folder = join(temporaryFolder(), "data");
    await open(`sqlite:${folder}/sidecar.db`);
    const modes = [".", ...readdirSync(folder)].map((name) => statSync(join(folder, name)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600, 0o600]);
  });

  it("does not pile up statements for batches of many lengths", async () => {
    const script = runScript(
      "sqlite::memory:",
      `const sizes = [];
      for (let batch = 0; batch < 900; batch++) {
        const ids = Array.from({ length: 500 + (batch % 300) }, (_, id) => String(id));
        await store.db.deleteFrom("response_states").where("id", "in", ids).execute();
        sizes.push(process.memoryUsage.rss() / 2 ** 20);
      }
      console.log(sizes.at(-1) - sizes[200]);`,
    );
    expect(Number.parseFloat(await text(script.stdout))).toBeLessThan(30);
  });

  it("is named when it is not a database", async () => {
    const path = join(temporaryFolder(), "notes.txt");
    writeFileSync(path, "These are somebody's notes.\n".repeat(20));
    await expect(openStore(`sqlite:${path}`)).rejects.toThrow(`${path}: file is not a database`);
  });
});

describePostgres("a PostgreSQL outage", (postgres) => {
  it("is reported without the password, and ends without a restart", async () => {
    const url = (await postgres().newDatabase()).replace("sidecar@", "sidecar:hunter2@");
    const states = createResponseStates(await open(url));
    await states.set("resp_1", "blocked");
    await postgres().stop("SIGQUIT");
    const error = await states.get("resp_1").catch((error) => error);
    expect(error.code).toBe("store_unavailable");
    expect(error.message).not.toContain("hunter2");
    await postgres().start();
    expect(await states.get("resp_1")).toBe("blocked");
  });
});
