import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { personalNamesIn } from "../detectors/pii/pii-detector.js";
import { digestOf, digestOfSegment } from "./digest.js";
import type { Segment } from "./prompt.js";
import { structuredText } from "./structured-text.js";

const SALT = randomUUID();
const saltedDigestOf = (word: string) => digestOf(SALT + word).slice(0, 12);

/** By a tool result's digest, so that a resent history is not read again. It holds no name. */
const namesByText = new LRUCache<string, readonly string[]>({
  maxSize: 100_000,
  sizeCalculation: (words) => 4 + words.length,
});

/** The words of the names that tool results hold in personal records. */
export function recordedNamesIn(toolResults: readonly Segment[]): Pick<ReadonlySet<string>, "has" | "size"> {
  const known = new Set<string>();
  for (const segment of toolResults) {
    const digest = digestOfSegment(segment);
    let words = namesByText.get(digest);
    if (!words) {
      words = [...personalNamesIn(segment.texts.map(({ text }) => structuredText(text).text))].map(saltedDigestOf);
      namesByText.set(digest, words);
    }
    for (const word of words) known.add(word);
  }
  return { size: known.size, has: (word) => known.has(saltedDigestOf(word)) };
}
