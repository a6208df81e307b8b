import { BITS, signBits } from "./bits.js";

/** A text before any noise. Neither part ever leaves this service. */
export interface Sketch {
  /** The embedding less the centre. */
  readonly vector: Float32Array;
  readonly clean: Buffer;
}

/** Without the centre, the signs that every text shares would waste bits. A longer embedding is folded to fit. */
export function sketchOf(embedding: Float32Array, centre: readonly number[]): Sketch {
  const vector = new Float32Array(BITS);
  for (let index = 0; index < Math.max(BITS, embedding.length); index++) {
    const source = index % embedding.length;
    vector[index % BITS] = (vector[index % BITS] ?? 0) + (embedding[source] ?? 0) - (centre[source] ?? 0);
  }
  return { vector, clean: signBits(vector) };
}
