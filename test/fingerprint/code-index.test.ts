import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { BITS, BYTES, hammingDistance } from "../../src/fingerprint/bits.js";
import { CodeIndex } from "../../src/fingerprint/code-index.js";

const code = fc.oneof(
  fc.uint8Array({ minLength: BYTES, maxLength: BYTES }),
  fc.constantFrom(0, 0x0f, 0x7f, 0xff).map((byte) => new Uint8Array(BYTES).fill(byte)),
);

function bruteForce(entries, query, radius) {
  return entries.map(([id, bits]) => [id, hammingDistance(bits, query)]).filter(([, distance]) => distance <= radius);
}

function search(index, query, radius) {
  const { ids, distances } = index.search(query, radius);
  return ids.map((id, row) => [id, distances[row]]).sort((a, b) => a[0] - b[0]);
}

it("finds what brute force finds among the newest codes, at any radius", () => {
  const codes = fc.array(code, { maxLength: 300, size: "max" });
  const radii = fc.integer({ min: -1, max: BITS + 1 });
  fc.assert(
    fc.property(codes, fc.integer({ min: 1, max: 300 }), code, radii, (codes, capacity, query, radius) => {
      const index = new CodeIndex(capacity);
      const entries = codes.map((bits, row) => [2 ** 40 + row, bits]);
      for (const [id, bits] of entries) index.add(id, bits);
      expect(search(index, query, radius)).toEqual(bruteForce(entries.slice(-capacity), query, radius));
    }),
    { seed: 1, numRuns: 120 },
  );
});

it("finds them across blocks", () => {
  const size = 70_000;
  const bytes = createHash("shake256", { outputLength: size * BYTES }).digest();
  const entries = Array.from({ length: size }, (_, row) => [row, bytes.subarray(row * BYTES, (row + 1) * BYTES)]);
  const index = new CodeIndex(size);
  for (const [id, bits] of entries) index.add(id, bits);
  for (const row of [0, 65_535, 65_536, size - 1]) {
    expect(search(index, entries[row][1], 165)).toEqual(bruteForce(entries, entries[row][1], 165));
  }
  expect(index.search(entries[0][1], BITS).ids).toHaveLength(size);
});
