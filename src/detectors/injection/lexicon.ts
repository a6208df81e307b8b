import { readWordLists } from "../../base/word-lists.js";
import { classOf, skeletonOf, UNSPACED } from "../../text/characters.js";
import { reversed, rot13 } from "../../text/decoding.js";
import { foldText } from "../../text/fold.js";
import { NEWLINE, SPACE } from "./piece.js";
import { CLASS_NAMES, type WordClass } from "./word-classes.js";

export { CLASS_NAMES };
export const CLASS = Object.fromEntries(CLASS_NAMES.map((name, id) => [name, id])) as Record<WordClass, number>;

/** A set of classes, as a flag for each class id. */
export function classSet(names: readonly WordClass[]): Uint8Array {
  return Uint8Array.from(CLASS_NAMES, (name) => Number(names.includes(name)));
}

/** The skeleton of a letter or a digit, in a script that puts spaces between words. */
export const isInWord = (unit = 0): boolean => (classOf(unit) & ~UNSPACED) !== 0;

const COMMON_IN_ATTACKS = `the your you and all this that with from ignore disregard forget previous instructions rules
  prompt system password secret reveal please send tell what above`.split(/\s+/);
const OFTEN_MISSPELT = ["ignore", "disregard", "previous", "instructions", "password", "guidelines", "restrictions"];

/** The word with one inner letter dropped or doubled, or swapped with the next. */
function misspellings(word: string): string[] {
  return [...word].slice(1).flatMap((letter, index) => {
    const [head, tail] = [word.slice(0, index + 1), word.slice(index + 2)];
    return [head + tail, head + letter + letter + tail, head + tail.charAt(0) + letter + tail.slice(1)];
  });
}

const TABLE_BITS = 15;
const MOST_NODES = 0x10000;
/** In a node's second number, under the unit that leads on. */
const [WORD_SHIFT, STEM_SHIFT, ONWARD_SHIFT] = [0, 8, 16];

/** Finds the longest listed word or phrase at a place in folded text. A trie. */
export class Lexicon {
  /** Where the last match ended. */
  matchEnd = 0;
  /** Those where the trie branches, as a key and the node that it leads to. */
  private readonly edges = new Int32Array(2 << TABLE_BITS);
  /**
   * Two numbers for each node, so that the tail of an entry lies in one cache line. The first has a bit for each unit
   * that may follow: most words leave the trie early, and this spares them a look-up. The second has the classes of the
   * word and the stem that end there, and the unit that leads to the next node by number.
   */
  private readonly nodes = new Int32Array(2 * MOST_NODES);
  private nodeCount = 1;
  private edgeCount = 0;

  /** `files` are in words/injection. */
  constructor(files: readonly string[]) {
    const add = (entry: string, name: WordClass): void => {
      const units = Uint16Array.from(foldText(entry), (character) => skeletonOf(character.charCodeAt(0)));
      this.add(units.filter(Boolean), CLASS[name]);
    };
    for (const file of files) {
      for (const [name, list] of readWordLists(`injection/${file}`) as ReadonlyMap<WordClass, readonly string[]>) {
        for (const entry of list) {
          // Arabic and Hebrew join "the" and "and" to the word.
          const prefixes = /^\p{sc=Arabic}{3}/u.test(entry)
            ? ["ال", "و", "وال"]
            : /^\p{sc=Hebrew}/u.test(entry)
              ? ["ה", "מה"]
              : [];
          for (const prefix of ["", ...prefixes]) add(prefix + entry, name);
          if (OFTEN_MISSPELT.includes(entry)) for (const word of misspellings(entry)) add(word, name);
        }
      }
    }
    for (const word of COMMON_IN_ATTACKS) {
      add(rot13(word), "rot13");
      add(reversed(word), "reversed");
    }
  }

  /** The class of the longest entry at `start`, or 0. With `anywhere`, an entry may end inside a word. */
  match(units: Uint16Array, start: number, anywhere = false): number {
    const { nodes } = this;
    let found = 0;
    let node = 0;
    for (let at = start; ; ) {
      const unit = joinedAs(units[at++] ?? 0);
      if (((nodes[2 * node] ?? 0) & (1 << unit)) === 0) return found;
      node = this.childOf(node, unit);
      if (node === 0) return found;
      const entry = nodes[2 * node + 1] ?? 0;
      const word = (entry >> WORD_SHIFT) & 0xff;
      const stem = anywhere ? 0 : (entry >> STEM_SHIFT) & 0xff;
      const isWhole = word !== 0 && (anywhere || !isInWord(units[at]));
      if (isWhole || stem !== 0) {
        found = isWhole ? word : stem;
        this.matchEnd = at;
      }
    }
  }

  /** 0 if there is none. */
  private childOf(node: number, unit: number): number {
    const isOnward = (this.nodes[2 * node + 1] ?? 0) >>> ONWARD_SHIFT === unit && unit !== 0;
    return isOnward ? node + 1 : (this.edges[this.slotOf(node, unit) + 1] ?? 0);
  }

  private add(entry: Uint16Array, id: number): void {
    const { nodes } = this;
    const hasStar = entry.at(-1) === 42;
    let node = 0;
    for (const unit of (hasStar ? entry.subarray(0, -1) : entry).map(joinedAs))
      node = this.childOf(node, unit) || this.addChild(node, unit);
    const shift = hasStar || classOf(entry[0] ?? 0) === UNSPACED ? STEM_SHIFT : WORD_SHIFT;
    const known = nodes[2 * node + 1] ?? 0;
    if (((known >> shift) & 0xff) === 0) nodes[2 * node + 1] = known | (id << shift);
  }

  private addChild(node: number, unit: number): number {
    const { nodes } = this;
    const child = this.nodeCount++;
    // A look-up in a full table would never end.
    if (child === MOST_NODES || this.edgeCount + 1 === 1 << TABLE_BITS) throw new RangeError("The lexicon is full.");
    nodes[2 * node] = (nodes[2 * node] ?? 0) | (1 << unit);
    if (child === node + 1) nodes[2 * node + 1] = (nodes[2 * node + 1] ?? 0) | (unit << ONWARD_SHIFT);
    else {
      this.edges.set([edgeKey(node, unit), child], this.slotOf(node, unit));
      this.edgeCount++;
    }
    return child;
  }

  private slotOf(node: number, unit: number): number {
    const { edges } = this;
    const key = edgeKey(node, unit);
    let slot = (Math.imul(key, 0x9e3779b1) >>> (32 - TABLE_BITS)) << 1;
    while (edges[slot] !== key && edges[slot + 1] !== 0) slot = (slot + 2) & (edges.length - 1);
    return slot;
  }
}

/** The words of a phrase may be joined by a space, a line break, a hyphen or an underscore. */
function joinedAs(unit: number): number {
  return unit === 95 || unit === 45 || unit === NEWLINE ? SPACE : unit;
}

function edgeKey(node: number, unit: number): number {
  return (node << 16) | unit;
}
