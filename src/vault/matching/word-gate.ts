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
/** A tally counts shared words in its low bits, and has their dot product above them. */
const COUNT_BITS = 12;
const COUNT = 2 ** COUNT_BITS - 1;

/** What a query needs of each unit, in flat arrays. A query runs to its end without yielding, and leaves no tally. */
class Table {
  readonly tallies: Int32Array;
  readonly touched: Int32Array;
  readonly norms: Float64Array;
  readonly chances: Float64Array;
  touchedCount = 0;

  constructor(units: readonly Unit[]) {
    this.tallies = new Int32Array(units.length);
    this.touched = new Int32Array(units.length + 1);
    this.norms = Float64Array.from(units, ({ wordMass }) => Math.sqrt(wordMass + PRIOR_MASS));
    this.chances = Float64Array.from(units, byChance);
  }

  add(postings: Postings, stem: number, squaredWeight: number): void {
    const { tallies, touched } = this;
    const step = (squaredWeight << COUNT_BITS) + 1;
    postings.forEach(stem, MOST_OWNERS, (owner) => {
      const tally = tallies[owner] ?? 0;
      tallies[owner] = tally + step;
      // Without a branch, which the processor would guess wrong half the time.
      touched[this.touchedCount] = owner;
      this.touchedCount += (tally - 1) >>> 31;
    });
  }
}

const tables = new WeakMap<readonly Unit[], Table>();

function tableOf(units: readonly Unit[]): Table {
  if (!tables.has(units)) tables.set(units, new Table(units));
  return tables.get(units) as Table;
}

/** The units whose words are most like these (TF-IDF cosine), best first. */
export function similarUnits(
  units: readonly Unit[],
  postings: readonly Postings[],
  stems: readonly number[],
  least: number,
  fewestShared: 1 | 2,
): readonly WordMatch[] {
  if (!sharesWords(postings, stems, fewestShared)) return NONE;
  const table = tableOf(units);
  const known = background();
  let mass = PRIOR_MASS;
  const seen = new Set<number>();
  for (const stem of stems) {
    const weight = known.weightOf(stem);
    if (weight === 0 || seen.size === seen.add(stem).size) continue;
    mass += weight * weight;
    for (const list of postings) if (list.has(stem)) table.add(list, stem, weight * weight);
  }

  const { tallies, touched, norms, chances } = table;
  const norm = Math.sqrt(mass);
  const matches: WordMatch[] = [];
  for (let at = 0; at < table.touchedCount; at++) {
    const owner = touched[at] ?? 0;
    const tally = tallies[owner] ?? 0;
    tallies[owner] = 0;
    if ((tally & COUNT) < fewestShared) continue;
    const [dot, scale] = [tally >> COUNT_BITS, norm * (norms[owner] ?? 0)];
    if (dot >= (least + (chances[owner] ?? 0)) * scale)
      matches.push({ unit: units[owner] as Unit, words: dot / scale });
  }
  table.touchedCount = 0;
  return matches.sort((a, b) => b.words - a.words).slice(0, MOST_MATCHES);
}

function sharesWords(postings: readonly Postings[], stems: readonly number[], fewest: 1 | 2): boolean {
  let first: number | undefined;
  for (const stem of stems) {
    if (stem === first || !isIn(postings, stem)) continue;
    if (first !== undefined || fewest === 1) return true;
    first = stem;
  }
  return false;
}

export function isIn(postings: readonly Postings[], stem: number): boolean {
  for (const list of postings) if (list.has(stem)) return true;
  return false;
}
