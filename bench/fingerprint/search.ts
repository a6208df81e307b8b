import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { BYTES, hammingDistance } from "../../dist/fingerprint/bits.js";
import { loadCalibration } from "../../dist/fingerprint/calibration.js";
import { CodeIndex } from "../../dist/fingerprint/code-index.js";
import { at, noisy, printTable, range } from "./numbers.js";

const SIZES = [100_000, 1_000_000];
const QUERIES = 200;
const CHECKED_QUERIES = 10;
const ROUNDS = 3;
const RADIUS = 125;

/** Real codes cluster where random ones do not, so the index is filled with noisy copies of real ones. */
export function reportSearch(python: string): void {
  const sample = Buffer.from(loadCalibration("sentence-transformers/all-MiniLM-L6-v2").ordinaryCodes, "base64");
  const real = range(sample.length / BYTES).map((row) => sample.subarray(row * BYTES, (row + 1) * BYTES));
  const queries = range(QUERIES).map((index) => noisy(at(real, index), 2, -1));
  const folder = mkdtempSync(join(tmpdir(), "sidecar-bench-"));
  const files = { codes: join(folder, "codes"), queries: join(folder, "queries") };
  writeFileSync(files.queries, Buffer.concat(queries));

  const rows = SIZES.map((size) => {
    const codes = Buffer.alloc(size * BYTES);
    const code = (row: number) => codes.subarray(row * BYTES, (row + 1) * BYTES);
    const index = new CodeIndex(size);
    for (let row = 0; row < size; row++) {
      code(row).set(noisy(at(real, row), 2, Math.floor(row / real.length)));
      index.add(row, code(row));
    }
    writeFileSync(files.codes, codes);
    const isExact = queries.slice(0, CHECKED_QUERIES).every((query) => {
      const expected = range(size).filter((row) => hammingDistance(query, code(row)) <= RADIUS);
      return isDeepStrictEqual(index.search(query, RADIUS).ids, expected);
    });
    // The two take turns, and each keeps its best round.
    const rounds = range(ROUNDS).map(() => ({ ours: timeIndex(index, queries), faiss: timeFaiss(python, files) }));
    const ours = Math.min(...rounds.map((round) => round.ours.milliseconds));
    const faiss = Math.min(...rounds.map((round) => round.faiss?.milliseconds ?? Number.NaN));
    const agrees = isExact && rounds.every((round) => !round.faiss || round.faiss.found === round.ours.found);
    const compared = Number.isNaN(faiss) ? ["not installed", ""] : [faiss.toFixed(2), (faiss / ours).toFixed(1)];
    return [size, ours.toFixed(2), ...compared, agrees ? "yes" : "NO"];
  });
  rmSync(folder, { recursive: true });
  printTable("CPU ms for one search", ["codes", "ours", "FAISS IndexBinaryFlat", "times faster", "same results"], rows);
}

interface Timing {
  readonly found: number;
  readonly milliseconds: number;
}

function timeIndex(index: CodeIndex, queries: readonly Buffer[]): Timing {
  const start = process.cpuUsage();
  const found = queries.reduce((total, query) => total + index.search(query, RADIUS).ids.length, 0);
  const { user, system } = process.cpuUsage(start);
  return { found, milliseconds: (user + system) / 1000 / queries.length };
}

function timeFaiss(python: string, files: { codes: string; queries: string }): Timing | undefined {
  const script = fileURLToPath(new URL("faiss_search.py", import.meta.url));
  const { status, stdout } = spawnSync(python, [script, files.codes, files.queries, String(RADIUS)], {
    encoding: "utf8",
  });
  return status === 0 ? JSON.parse(stdout) : undefined;
}
