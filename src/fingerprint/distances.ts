import { BITS, BYTES } from "./bits.js";

const HALF = BITS / 2;

/** The cosine that best explains a Hamming distance, of which `signal` survived the noise. */
export function cosineAtDistance(distance: number, signal: number): number {
  const agreement = (1 - distance / HALF) / signal;
  return Math.sin((Math.max(-1, Math.min(1, agreement)) * Math.PI) / 2);
}

export function distanceAtCosine(cosine: number, signal: number): number {
  return HALF * (1 - (signal * 2 * Math.asin(cosine)) / Math.PI);
}

export function cosineAtWeightedDistance(distance: number, signal: number): number {
  return Math.min(1, (1 - distance / HALF) / signal);
}

export function weightedDistanceAtCosine(cosine: number, signal: number): number {
  return HALF * (1 - signal * cosine);
}

/**
 * Measures codes against a vector: a Hamming distance in which each bit counts by the size of the vector's value, so
 * that signs which a rewording could easily have turned count for little. A table makes it one look-up for each byte.
 */
export function weightedDistanceFrom(vector: Float32Array): (code: Uint8Array) => number {
  const scale = BITS / vector.reduce((total, value) => total + Math.abs(value), 0);
  const costs = new Float32Array(BYTES * 256);
  let costOfZeros = 0;
  for (let bit = BITS - 1; bit >= 0; bit--) {
    const value = (vector[bit] ?? 0) * scale;
    const table = (bit >> 3) * 256;
    const mask = 0x80 >> (bit & 7);
    for (let lower = 0; lower < mask; lower++) costs[table + mask + lower] = (costs[table + lower] ?? 0) - value;
    costOfZeros += Math.max(0, value);
  }
  return (code) => {
    let distance = costOfZeros;
    for (let byte = 0; byte < BYTES; byte++) distance += costs[byte * 256 + (code[byte] ?? 0)] ?? 0;
    return distance;
  };
}
