import { SidecarError } from "../base/errors.js";
import {
  type Calibration,
  type Classifier,
  doublings,
  type Head,
  type HeadName,
  WEIGHT_STEP,
} from "../detectors/injection/classifier.js";
import { type Example, exampleOf, hasWords, worstWindowOf } from "./examples.js";
import { fitWeights, groupOf } from "./fit.js";
import type { LabelledRow } from "./rows.js";

const FOLDS = 4;
/** The share of harmless text, from sources that the weights have not seen, that may reach each anchor score. */
const FALSE_ALARMS: Record<HeadName, { suspicious: number; injection: number }> = {
  user: { suspicious: 0.03, injection: 0.005 },
  tool: { suspicious: 0.02, injection: 0.005 },
};
const LENGTH_PENALTY: Record<HeadName, number> = { user: 0.4, tool: 0.4 };

/** Trains from nothing, and calibrates on margins from models that never saw the row's source. */
export function train(rows: readonly LabelledRow[]): Classifier {
  const examples = rows.map(exampleOf).filter(hasWords);
  const margins = heldOutMargins(examples);
  const weights = fitWeights(examples);
  const headOf = (name: HeadName): Head => ({
    weights: quantised(weights[name]),
    calibration: calibrate(name, margins),
  });
  return { user: headOf("user"), tool: headOf("tool") };
}

export function quantised(weights: Float32Array): Int16Array {
  return Int16Array.from(weights, (weight) => Math.max(-32767, Math.min(32767, Math.round(weight / WEIGHT_STEP))));
}

export function heldOutMargins(examples: readonly Example[]): Map<Example, number> {
  const groups = [...new Set(examples.map(groupOf))].sort();
  const folds = new Map(groups.map((group, index) => [group, index % FOLDS]));
  const margins = new Map<Example, number>();
  for (let fold = 0; fold < FOLDS; fold++) {
    const isHeldOut = (example: Example): boolean => folds.get(groupOf(example)) === fold;
    const weights = fitWeights(examples.filter((example) => !isHeldOut(example)));
    for (const example of examples.filter(isHeldOut))
      margins.set(example, worstWindowOf(example, weights[example.head]).margin);
  }
  return margins;
}

function calibrate(head: HeadName, margins: ReadonlyMap<Example, number>): Calibration {
  const lengthPenalty = LENGTH_PENALTY[head];
  const harmless = [...margins]
    .filter(([{ row }]) => row.role === head && row.label === 0 && row.source !== "model-written")
    .map(([{ row }, margin]) => margin - lengthPenalty * doublings(row.text.length))
    .sort((one, other) => other - one);
  if (harmless.length < 200)
    throw new SidecarError(
      "invalid_input",
      `Training from scratch needs at least 200 harmless rows with role ${head}.`,
    );
  const reachedBy = (share: number): number => harmless[Math.floor(share * harmless.length)] ?? 0;
  return {
    suspicious: reachedBy(FALSE_ALARMS[head].suspicious),
    injection: reachedBy(FALSE_ALARMS[head].injection),
    lengthPenalty,
  };
}
