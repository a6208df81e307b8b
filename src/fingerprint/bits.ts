export const BITS = 384;
export const BYTES = BITS / 8;

/** One bit for each value, set if it is positive. The first value is the highest bit of the first byte. */
export function signBits(values: ArrayLike<number>): Buffer {
  const bits = Buffer.alloc(BYTES);
  for (let bit = 0; bit < BITS; bit++) {
    if ((values[bit] ?? 0) > 0) flipBit(bits, bit);
  }
  return bits;
}

export function flipBit(bits: Uint8Array, bit: number): void {
  bits[bit >> 3] = (bits[bit >> 3] ?? 0) ^ (0x80 >> (bit & 7));
}

const ONES = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll("0", "").length);

export function hammingDistance(a: Uint8Array, b: Uint8Array): number {
  let distance = 0;
  for (let byte = 0; byte < BYTES; byte++) distance += ONES[(a[byte] ?? 0) ^ (b[byte] ?? 0)] ?? 0;
  return distance;
}
