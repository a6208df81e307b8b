import { createHash } from "node:crypto";
import { addNoise } from "../../dist/fingerprint/noise.js";

export function mean(values: readonly (number | boolean)[]): number {
  return values.reduce<number>((total, value) => total + Number(value), 0) / values.length;
}

export function least<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  let smallest = Number.POSITIVE_INFINITY;
  for (const item of items) smallest = Math.min(smallest, measure(item));
  return smallest;
}

export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items[index % items.length];
  if (item === undefined) throw new Error("The data set is empty.");
  return item;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** A whole number below `bound` that depends only on the seed. */
export function drawn(seed: string, bound: number): number {
  return createHash("sha256").update(seed).digest().readUInt32BE() % bound;
}

/** The noise of the service with this number. */
export function noisy(clean: Uint8Array, alpha: number, service: number): Buffer {
  return addNoise(clean, alpha, Buffer.from(`service ${service}`));
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

export function printTable(
  title: string,
  head: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}
