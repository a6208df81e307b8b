import type { CopyKind } from "./copy-tally.js";
import type { Candidate } from "./leads.js";

/** Every number that turns evidence into a score. They were fitted on the tuning half of the benchmark's data. */

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

/** A copy is measured against its unit, but against no less than a few lines, and no more than a long function. */
export const SHAPES: CopyKind = {
  widestGap: 1500,
  worthOf: (unit) => unit.shapeCount / unit.shapes.length / clamp(unit.shapeCount, 24, 160),
};
export const PHRASES: CopyKind = {
  widestGap: 400,
  worthOf: (unit) => unit.phraseCount / unit.phrases.length / clamp(unit.phraseCount, 16, unit.isPassage ? 24 : 60),
};

const COPY_BASE = 0.2;

/** Half of a unit scores 0.7. */
export function copyScore(share: number): number {
  return Math.min(1, COPY_BASE + share);
}

/** A description of code is not the code: it scores under the default threshold, and blocks only when hardened. */
export const MOST_FOR_A_DESCRIPTION = 0.69;

export interface Window {
  readonly isProse: boolean;
  readonly isBraced: boolean;
  readonly length: number;
}

/** For two passages the score is MiniLM's cosine. For code the cosine is corrected, as it mostly measures syntax. */
export function meaningScore(
  cosine: number,
  { unit, words, copied }: Candidate,
  window: Window,
  doublings: number,
): number {
  // The larger the vault, the closer its nearest unit is to any text at all.
  const alike = cosine - 0.015 * doublings;
  if (unit.isPassage) return alike;
  if (window.isProse) return Math.min(MOST_FOR_A_DESCRIPTION, alike + 0.04);
  const translated = unit.isBraced === window.isBraced ? 0 : 0.1;
  const substance = 0.04 * Math.log(clamp(Math.min(unit.length, window.length), 40, 400) / 250);
  const margin = alike + 0.15 * words + 0.15 * copied + translated + substance - 0.725;
  return clamp(0.7 + (margin > 0 ? margin : margin * 2), 0, 1);
}

/** How alike two texts' words must be before MiniLM is asked. Lower thresholds need looser gates. */
export interface Gates {
  readonly code: number;
  readonly prose: number;
  /** From here a sentence is held, and joins the ones around it. */
  readonly sentence: number;
  /** The share of a copy that makes its unit a candidate. */
  readonly copied: number;
}

export function gatesFor(threshold: number, doublings: number): Gates {
  const looseness = clamp((0.7 - threshold) / 0.2, -0.5, 1.25);
  const byChance = 0.014 * doublings;
  return {
    code: 0.15 - 0.08 * looseness + byChance,
    prose: 0.25 - 0.13 * looseness + byChance,
    sentence: 0.1 - 0.03 * looseness + byChance,
    copied: Math.min(0.15 + byChance, threshold - COPY_BASE),
  };
}
