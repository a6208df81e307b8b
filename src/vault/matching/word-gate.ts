import { background } from "../background.js";
import type { Postings } from "../indexing/postings.js";
import type { Unit } from "../indexing/unit.js";
import { byChance } from "./scoring.js";

export interface WordMatch {
  readonly unit: Unit;
  readonly words: number;
}

const MOST_OWNERS = 1500;
const MOST_MATCHES = 8;
/** Two texts of three common words each are not alike for sharing them. */
const PRIOR_MASS = 150;
const NONE: readonly WordMatch[] = [];

/** Shared by all scanners: a query runs to its end without yielding, and leaves them zero. */
let dots = new Int32Array(0);
let counts = new Uint8Array(0);

/** The units whose words are most like these (TF-IDF cosine), best first. */
export function similarUnits(
  units: readonly Unit[],
  postings: readonly Postings[],
  stems: readonly number[],
  least: number,
  fewestShared: 1 | 2,
): readonly WordMatch[] {
  let first: number | undefined;
  let shared: Set<number> | undefined;
  for (const stem of stems) {
    if (stem === first || !isIn(postings, stem)) continue;
    if (first === undefined) first = stem;
    else shared = (shared ?? new Set([first])).add(stem);
  }
  if (first === undefined || (!shared && fewestShared > 1)) return NONE;

  if (dots.length < units.length) [dots, counts] = [new Int32Array(units.length), new Uint8Array(units.length)];
  const known = background();
  const touched: number[] = [];
  for (const stem of shared ?? [first]) {
    const squared = known.weightOf(stem) ** 2;
    const count = (owner: number) => {
      if (counts[owner] === 0) touched.push(owner);
      counts[owner] = (counts[owner] ?? 0) + 1;
      dots[owner] = (dots[owner] ?? 0) + squared;
    };
    for (const list of postings) list.forEach(stem, MOST_OWNERS, count);
  }

  const matches: WordMatch[] = [];
  let mass = 0;
  for (const owner of touched) {
    const dot = dots[owner] ?? 0;
    const unit = (counts[owner] ?? 0) >= fewestShared ? units[owner] : undefined;
    dots[owner] = 0;
    counts[owner] = 0;
    // The text's own mass is at least `dot`, which settles most units without working it out.
    if (!unit || dot * dot < least * least * (unit.wordMass + PRIOR_MASS) * (Math.max(dot, mass) + PRIOR_MASS))
      continue;
    if (mass === 0) for (const stem of new Set(stems)) mass += known.weightOf(stem) ** 2;
    const words = dot / Math.sqrt((mass + PRIOR_MASS) * (unit.wordMass + PRIOR_MASS));
    if (words >= least + byChance(unit)) matches.push({ unit, words });
  }
  return matches.sort((a, b) => b.words - a.words).slice(0, MOST_MATCHES);
}

export function isIn(postings: readonly Postings[], stem: number): boolean {
  for (const list of postings) if (list.has(stem)) return true;
  return false;
}
