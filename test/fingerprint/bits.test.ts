import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BITS, BYTES, hammingDistance, signBits } from "../../src/fingerprint/bits.js";
import { loadCalibration } from "../../src/fingerprint/calibration.js";
import { weightedDistanceFrom } from "../../src/fingerprint/distances.js";
import { addNoise } from "../../src/fingerprint/noise.js";
import { sketchOf } from "../../src/fingerprint/sketch.js";
import { Thresholds } from "../../src/fingerprint/thresholds.js";

const codeOf = (seed) => createHash("sha384").update(String(seed)).digest();
const secret = Buffer.from("one service's secret");

describe("noise", () => {
  it.each([0.5, 1, 2, 4])("flips one bit in e^α + 1 at α = %d", (alpha) => {
    const codes = Array.from({ length: 500 }, (_, seed) => codeOf(seed));
    const flipped = codes.reduce((total, clean) => total + hammingDistance(clean, addNoise(clean, alpha, secret)), 0);
    expect(flipped / (codes.length * BITS)).toBeCloseTo(1 / (Math.exp(alpha) + 1), 2);
  });

  it("is the same each time, and another for another key", () => {
    expect(addNoise(codeOf(1), 2, secret)).toEqual(addNoise(codeOf(1), 2, secret));
    expect(
      hammingDistance(addNoise(codeOf(1), 2, secret), addNoise(codeOf(1), 2, Buffer.from("other"))),
    ).toBeGreaterThan(50);
  });

  it("is drawn afresh for another α, so that comparing the two proves no bit", () => {
    const zeros = Buffer.alloc(BYTES);
    const [more, less] = [addNoise(zeros, 1, secret), addNoise(zeros, 2, secret)];
    expect(less.some((byte, index) => byte & ~more[index])).toBe(true);
  });
});

it("weighs each differing bit by the size of its value", () => {
  const values = fc.array(fc.integer({ min: -99, max: 99 }), { minLength: BITS, maxLength: BITS });
  fc.assert(
    fc.property(values, values, (vector, other) => {
      const size = (among) => among.reduce((total, value) => total + Math.abs(value), 0);
      const differing = vector.filter((value, bit) => value > 0 !== other[bit] > 0);
      const distance = weightedDistanceFrom(Float32Array.from(vector))(signBits(other));
      expect(distance).toBeCloseTo((BITS * size(differing)) / size(vector), 2);
    }),
    { seed: 1, numRuns: 30 },
  );
});

it.each([128, 384, 768])("makes 384 bits of an embedding with %d dimensions", (length) => {
  expect(sketchOf(new Float32Array(length).fill(1), []).clean).toEqual(Buffer.alloc(BYTES, 0xff));
});

describe("τ", () => {
  const calibration = loadCalibration("sentence-transformers/all-MiniLM-L6-v2");
  const tau = (bits, prompts, rate = 0.01) => new Thresholds(calibration, rate).radii(bits, 2, prompts).plain;

  it("tightens as the history grows or the false-alert rate falls", () => {
    expect(tau(codeOf(1), 1_000_000)).toBeLessThan(tau(codeOf(1), 10_000));
    expect(tau(codeOf(1), 10_000, 0.001)).toBeLessThan(tau(codeOf(1), 10_000));
  });

  it("keeps the fingerprint of an ordinary prompt from matching that prompt", () => {
    const ordinary = Buffer.from(calibration.ordinaryCodes, "base64").subarray(0, BYTES);
    const bits = addNoise(ordinary, 2, secret);
    expect(tau(bits, 10_000)).toBeLessThan(hammingDistance(bits, ordinary));
  });

  it("still finds a repeat with a model that has no calibration", () => {
    const bits = addNoise(codeOf(1), 2, secret);
    const { plain } = new Thresholds(loadCalibration("another/model"), 0.01).radii(bits, 2, 10_000);
    expect(plain).toBeGreaterThan(hammingDistance(bits, codeOf(1)));
    expect(plain).toBeLessThan(tau(bits, 10_000));
  });
});
