import { createHash } from "node:crypto";
import { BITS, flipBit } from "./bits.js";

export function flipProbability(alpha: number): number {
  return 1 / (Math.exp(alpha) + 1);
}

/** How much of the agreement between two codes survives the noise, from 0 to 1. */
export function signalAt(alpha: number): number {
  return 1 - 2 * flipProbability(alpha);
}

/**
 * Randomised response. The noise is a keyed function of the clean bits, so repeating a prompt cannot average it away.
 * It depends on α too: with the same draws at two budgets, each bit on which the two differ would be known for sure.
 */
export function addNoise(clean: Uint8Array, alpha: number, secret: Uint8Array): Buffer {
  const draws = createHash("shake256", { outputLength: 4 * BITS })
    .update(secret)
    .update(clean)
    .update(String(alpha))
    .digest();
  const bound = flipProbability(alpha) * 2 ** 32;
  const noisy = Buffer.from(clean);
  for (let bit = 0; bit < BITS; bit++) {
    if (draws.readUInt32BE(4 * bit) < bound) flipBit(noisy, bit);
  }
  return noisy;
}
