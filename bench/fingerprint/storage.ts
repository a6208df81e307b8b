import { execFileSync } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BYTES } from "../../dist/fingerprint/bits.js";
import { openStore } from "../../dist/store/store.js";
import { changeThreats } from "../../dist/store/threats/change.js";
import { appendHistory } from "../../dist/store/threats/history.js";
import { printTable, range } from "./numbers.js";

const ENTRIES = 1_000_000;
const BATCH = 1_000;

export async function reportStorage(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "sidecar-bench-"));
  const file = join(folder, "history.db");
  const store = await openStore(`sqlite:${file}`);
  for (let stored = 0; stored < ENTRIES; stored += BATCH) {
    const entries = range(BATCH).map(() => {
      return {
        profile: "0a1b2c3d",
        bits: randomBytes(BYTES),
        request_id: randomUUID(),
        app: "default",
        time: Date.now(),
        score: 0.01,
      };
    });
    await changeThreats(store, (change) => appendHistory(change, entries));
  }
  await store.close();
  const loader = fileURLToPath(new URL("load-history.mjs", import.meta.url));
  const loaded = JSON.parse(execFileSync(process.execPath, [loader, file, String(ENTRIES)], { encoding: "utf8" }));
  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  printTable(
    `A history of ${loaded.size} entries`,
    ["added to the process, MB", "SQLite file, MB", "CPU s to load"],
    [[megabytes(loaded.bytes), megabytes(statSync(file).size), loaded.seconds.toFixed(1)]],
  );
  rmSync(folder, { recursive: true });
}
