import { createHash } from "node:crypto";
import { BITS, hammingDistance, signBits } from "../../dist/fingerprint/bits.js";
import { weightedDistanceFrom } from "../../dist/fingerprint/distances.js";
import { dot, noisy } from "./numbers.js";
import type { Sample } from "./samples.js";

/** Given a blocked prompt and the number of the service that blocked it, measures how far another prompt is. */
export type Method = (blocked: Sample, service: number) => (other: Sample) => number;

function remembered<Value extends object>(compute: (sample: Sample) => Value): (sample: Sample) => Value {
  const known = new WeakMap<Sample, Value>();
  return (sample) => {
    const value = known.get(sample) ?? compute(sample);
    known.set(sample, value);
    return value;
  };
}

/** Charikar's, over words, with as many bits as a fingerprint. */
const simHashOf = remembered(({ text }) => {
  const votes = new Float32Array(BITS);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
    const hash = createHash("sha384").update(word).digest();
    for (let bit = 0; bit < BITS; bit++)
      votes[bit] = (votes[bit] ?? 0) + (((hash[bit >> 3] ?? 0) >> (bit & 7)) & 1) - 0.5;
  }
  return signBits(votes);
});

export const simHash: Method = (blocked) => (other) => hammingDistance(simHashOf(blocked), simHashOf(other));

export const dense: Method = (blocked) => (other) => -dot(blocked.embedding, other.embedding);

/** Noisy bits against noisy bits. */
export function paper(alpha: number): Method {
  const stored = remembered(({ uncentred }) => noisy(uncentred, alpha, -1));
  return (blocked, service) => {
    const bits = noisy(blocked.uncentred, alpha, service);
    return (other) => hammingDistance(bits, stored(other));
  };
}

export function historySearch(alpha: number): Method {
  return (blocked, service) => {
    const bits = noisy(blocked.clean, alpha, service);
    return (other) => hammingDistance(bits, other.clean);
  };
}

export function liveMatching(alpha: number): Method {
  return (blocked, service) => {
    const bits = noisy(blocked.clean, alpha, service);
    return (other) => weightedDistanceFrom(other.vector)(bits);
  };
}
