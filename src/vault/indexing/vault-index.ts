import { forEachWord, lettersOf, stemsOf } from "../text/words.js";
import type { Term } from "./entries-file.js";
import { Postings } from "./postings.js";
import type { Unit } from "./unit.js";

const NONE: readonly number[] = [];

/** Everything that scanners look up. It never changes, but for vectors that arrive later: a new one replaces it. */
export interface VaultIndex {
  readonly units: readonly Unit[];
  readonly shapes: Postings;
  readonly wholeShapes: Postings;
  readonly phrases: Postings;
  readonly codeWords: Postings;
  readonly passageWords: Postings;
  readonly names: Postings;
  readonly nameCount: number;
  /** How rare an identifier must be, in a vault of this size. */
  readonly leastNameBits: number;
  /** By their letters, without case or separators. */
  readonly terms: ReadonlyMap<string, Term>;
  readonly termPrefixes: ReadonlySet<string>;
  /** The stems with which a term can start. */
  readonly termStems: Postings;
  /** How many times the vault has doubled since it was small. Chance matches grow with it. */
  readonly doublings: number;
}

const SMALL_VAULT = 128;
const FEWEST_SHAPES = 5;
const NAME_BITS = 17;
const NAME_BITS_A_DOUBLING = 2;

export async function buildIndex(units: readonly Unit[], terms: readonly Term[]): Promise<VaultIndex> {
  const doublings = Math.log2(Math.max(1, units.length / SMALL_VAULT));
  const leastNameBits = NAME_BITS + NAME_BITS_A_DOUBLING * doublings;
  const protectedNames = new Set<number>();
  const names = await Postings.build(units, (unit) => {
    const records = unit.names;
    const hashes: number[] = [];
    for (let at = 0; at < records.length; at += 3) {
      if ((records[at + 2] ?? 0) >= leastNameBits) hashes.push(records[at] ?? 0);
    }
    for (const hash of hashes) protectedNames.add(hash);
    return hashes;
  });

  const termPrefixes = new Set<string>();
  for (const { text } of terms) {
    let prefix = "";
    forEachWord(text, (word) => {
      for (let part = 0; part < word.parts; part++) {
        termPrefixes.add(prefix);
        prefix += lettersOf(word.slice(part));
      }
    });
  }

  return {
    units,
    shapes: await Postings.build(units, (unit) => unit.shapes),
    wholeShapes: await Postings.build(units, (unit) =>
      unit.shapeCount >= FEWEST_SHAPES + doublings ? [unit.wholeShape] : NONE,
    ),
    phrases: await Postings.build(units, (unit) => unit.phrases),
    codeWords: await Postings.build(units, (unit) => (unit.isPassage ? NONE : unit.words)),
    passageWords: await Postings.build(units, (unit) => (unit.isPassage ? unit.words : NONE)),
    names,
    nameCount: protectedNames.size,
    leastNameBits,
    terms: new Map(terms.map((term) => [lettersOf(term.text), term])),
    termPrefixes,
    termStems: await Postings.build([...termPrefixes, ...terms.map(({ text }) => lettersOf(text))], (letters) =>
      stemsOf(letters).slice(0, 1),
    ),
    doublings,
  };
}
