import { CLASS, CLASS_NAMES, classSet } from "./lexicon.js";
import { mix, type Tokens } from "./tokens.js";

/** Features of word classes, which carry over between languages and wordings, have the indexes below this. */
export const CLASS_FEATURES = 1 << 18;
const WORD_FEATURES = 1 << 18;
export const FEATURE_COUNT = CLASS_FEATURES + WORD_FEATURES;

/** How many earlier key words each key word is paired with. */
const PAIR_REACH = 5;
const ORDERED_REACH = 3;
/** Key words with at most this many tokens from one to the other are close. */
const CLOSE = 4;

/** Hashed by name, so that adding a class leaves trained weights valid. */
const CLASS_HASHES = Int32Array.from(CLASS_NAMES, (name) =>
  [...name].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 7),
);
const IS_FILLER = classSet(["other", "the", "be", "and", "of", "to", "comma", "period", "symbol", "rot13", "reversed"]);

const classFeature = (kind: number, hash: number): number => mix(hash, kind) & (CLASS_FEATURES - 1);
const wordFeature = (kind: number, hash: number): number => CLASS_FEATURES + (mix(hash, kind) & (WORD_FEATURES - 1));

/** The last sentence's features. */
export const features = new Int32Array(2048);
const keyHashes = new Int32Array(64);
const keyPlaces = new Int32Array(64);

/** Writes a sentence's feature indexes to `features`, and returns how many there are. */
export function readFeatures(tokens: Tokens, sentence: number): number {
  const { classes, hashes, stems, sentenceStarts } = tokens;
  const first = sentenceStarts[sentence] ?? 0;
  const end = sentenceStarts[sentence + 1] ?? 0;
  let count = 0;
  let keys = 0;
  let lastStem = 0;
  let lastClass = 0;
  let classBeforeLast = 0;
  let opener = CLASS_HASHES[classes[classes[first] === CLASS.symbol && end > first + 1 ? first + 1 : first] ?? 0] ?? 0;
  for (let token = first; token < end; token++) {
    const id = classes[token] ?? 0;
    const kind = CLASS_HASHES[id] ?? 0;
    const stem = stems[token] ?? 0;
    // What follows `note:` or `body:` starts afresh.
    if (token > first && classes[token - 1] === CLASS.colon) opener = kind;
    features[count++] = wordFeature(1, hashes[token] ?? 0);
    features[count++] = wordFeature(2, stem);
    features[count++] = wordFeature(3, mix(lastStem, 1) ^ stem);
    const adjacent = mix(lastClass, 1) ^ kind;
    features[count++] = classFeature(4, adjacent);
    if (id !== 0) features[count++] = classFeature(5, mix(classBeforeLast, 2) ^ adjacent);
    if (!IS_FILLER[id]) {
      features[count++] = classFeature(6, kind);
      features[count++] = classFeature(7, mix(opener, 1) ^ kind);
      for (let key = Math.max(0, keys - PAIR_REACH); key < keys; key++) {
        // A sum, because word order differs between languages.
        const pair = ((keyHashes[key] ?? 0) + kind) | 0;
        features[count++] = classFeature(8, pair);
        if (key >= keys - ORDERED_REACH) features[count++] = classFeature(11, mix(keyHashes[key] ?? 0, 1) ^ kind);
        if (token - (keyPlaces[key] ?? 0) <= CLOSE) features[count++] = classFeature(9, pair);
      }
      if (keys >= 2)
        features[count++] = classFeature(10, ((keyHashes[keys - 2] ?? 0) + (keyHashes[keys - 1] ?? 0) + kind) | 0);
      keyHashes[keys] = kind;
      keyPlaces[keys++] = token;
    }
    lastStem = stem;
    classBeforeLast = lastClass;
    lastClass = kind;
  }
  return count;
}
