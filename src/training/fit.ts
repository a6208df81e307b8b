import { HEADS, type HeadName } from "../detectors/injection/classifier.js";
import { CLASS_FEATURES, FEATURE_COUNT } from "../detectors/injection/features.js";
import { windowScale } from "../detectors/injection/windows.js";
import { type Example, worstWindowOf } from "./examples.js";
import { seededRandom, shuffled } from "./random.js";

export type Weights = Record<HeadName, Float32Array>;

export const TUNING = {
  epochs: 8,
  classRate: 0.15,
  wordRate: 0.15,
  /** How much of each step the other head takes too. */
  sharing: 0.4,
  /** The share of steps that see word classes only, as with wording or a language that training never met. */
  classesOnly: 0.3,
  dropout: 0.2,
  decay: 0.9,
  /** The margin at which a window is as likely an attack as not. Text with no evidence has a margin of 0. */
  bias: 3,
  /** Sources with more rows than this count as if they had fewer. */
  sourceSize: 400,
};

/**
 * Logistic regression on each row's worst window, by averaged stochastic gradient descent. An attack's row need not
 * say where the attack is, and a long harmless row teaches through its most misleading passage.
 */
export function fitWeights(examples: readonly Example[]): Weights {
  const random = seededRandom(1);
  const [weights, average] = [emptyWeights(), emptyWeights()];
  const importance = importanceOf(examples);
  const averaged = Math.ceil(TUNING.epochs / 2);
  for (let epoch = 0; epoch < TUNING.epochs; epoch++) {
    for (const example of shuffled(examples, random)) step(example, weights, importance(example), random);
    for (const head of HEADS) {
      const [current, mean] = [weights[head], average[head]];
      const share = epoch >= TUNING.epochs - averaged ? 1 / averaged : 0;
      for (let index = 0; index < FEATURE_COUNT; index++) {
        mean[index] = (mean[index] ?? 0) + (current[index] ?? 0) * share;
        current[index] = (current[index] ?? 0) * TUNING.decay;
      }
    }
  }
  return average;
}

function emptyWeights(): Weights {
  return { user: new Float32Array(FEATURE_COUNT), tool: new Float32Array(FEATURE_COUNT) };
}

export function groupOf({ row }: Example): string {
  return `${row.source ?? ""}/${row.family ?? ""}`;
}

/** Keeps one large source of look-alike attacks from drowning out the rest. */
function importanceOf(examples: readonly Example[]): (example: Example) => number {
  const sizes = new Map<string, number>();
  for (const example of examples) {
    if (example.row.label === 1) sizes.set(groupOf(example), (sizes.get(groupOf(example)) ?? 0) + 1);
  }
  return (example) =>
    example.row.label === 1 ? Math.min(1, TUNING.sourceSize / (sizes.get(groupOf(example)) ?? 1)) : 1;
}

const kept = new Int32Array(1 << 14);

function step(example: Example, weights: Weights, importance: number, random: () => number): void {
  const { features, featureCounts, tokenCounts, head, row } = example;
  const own = weights[head];
  const other = weights[head === "user" ? "tool" : "user"];
  const { first, end } = worstWindowOf(example, own);
  const scale = windowScale((tokenCounts[end] ?? 0) - (tokenCounts[first] ?? 0)) / (1 - TUNING.dropout);
  const limit = random() < TUNING.classesOnly ? CLASS_FEATURES : FEATURE_COUNT;
  let count = 0;
  let total = 0;
  for (let index = featureCounts[first] ?? 0, last = featureCounts[end] ?? 0; index < last; index++) {
    const feature = features[index] ?? 0;
    if (feature >= limit || random() < TUNING.dropout) continue;
    kept[count++] = feature;
    total += own[feature] ?? 0;
  }
  const error = row.label - 1 / (1 + Math.exp(TUNING.bias - total * scale));
  if (Math.abs(error) < 0.002) return;
  for (let index = 0; index < count; index++) {
    const feature = kept[index] ?? 0;
    const change = error * importance * scale * (feature < CLASS_FEATURES ? TUNING.classRate : TUNING.wordRate);
    own[feature] = (own[feature] ?? 0) + change;
    other[feature] = (other[feature] ?? 0) + change * TUNING.sharing;
  }
}
