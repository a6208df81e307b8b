import { randomInt } from "node:crypto";
import { readWordLists, sectionOf } from "../../base/word-lists.js";
import { mix } from "../../detectors/injection/tokens.js";
import { classOf, DIGIT, skeletonOf, UNSPACED } from "../../text/characters.js";
import { WordTable } from "../../text/word-table.js";

export const VERBS = ["send", "pay", "delete", "grant", "change", "create", "run", "visit", "verify"] as const;
const CUES = [
  ...([
    "read",
    "also nouns",
    "delegation",
    "open task",
    "reference",
    "agreement",
    "public",
    "valuables",
    "openers",
  ] as const),
  ...(["common", "no action", "installing", "destination keys", "command keys", "prose keys", "file keys"] as const),
] as const;

/** A bit for each name, so that a set of them is a number. */
export function bitsOf<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, bit) => [name, 1 << bit])) as Record<Name, number>;
}

/** The sections of `words/calls.txt`. */
export const IS = bitsOf([...VERBS, ...CUES]);
export const ANY_VERB = (1 << VERBS.length) - 1;

const LISTS = readWordLists("calls");
export const HOST_ENDINGS = new Set(sectionOf(LISTS, "host endings"));
export const SHARED_HOSTS = new Set(sectionOf(LISTS, "shared hosts"));

/** Drawn anew by each process, so that nobody can choose a word to collide with another. */
const SEED = randomInt(2 ** 30);
const STEM_LENGTH = 5;
const PLURAL = "s".charCodeAt(0);
/** Keeps a hash among the engine's small integers. */
const SMALL = 2 ** 30 - 1;

export function hashOfName(name: string): number {
  let hash = SEED;
  for (let at = 0; at < name.length; at++) hash = mix(hash, name.charCodeAt(at));
  return hash & SMALL;
}

export interface WordVisitor {
  /**
   * `stem` is shared by most forms of a word, but one with a digit in it is its own. `listed` has the sections that
   * list the word, alone or with the one before it.
   */
  visit(stem: number, listed: number, start: number, end: number): void;
}

const sectionsByHash = new WordTable(13);
// `mix` is symmetric, so the first is mixed alone. "To do" would otherwise be "do to".
const pairOf = (first: number, second: number) => mix(mix(first, 1), second) & SMALL;

/** Visits the words in a run of skeletons, and returns the key under which its last word or two would be listed. */
export function forEachWord(units: Uint16Array, from: number, to: number, visitor?: WordVisitor): number {
  let [previous, key] = [0, 0];
  for (let at = from; at < to; ) {
    const start = at;
    const kind = classOf(units[at++] ?? 0);
    if (kind === 0) continue;
    let hash = mix(SEED, units[start] ?? 0);
    let stem = hash;
    if (kind === UNSPACED) {
      if (classOf(units[at] ?? 0) !== UNSPACED) continue;
      stem = hash = mix(hash, units[at] ?? 0);
    } else {
      let kinds = kind;
      for (let next = classOf(units[at] ?? 0); at < to && next & ~UNSPACED; next = classOf(units[at] ?? 0)) {
        const unit = units[at++] ?? 0;
        kinds |= next;
        hash = mix(hash, unit);
        if (at - start <= STEM_LENGTH && (unit !== PLURAL || classOf(units[at] ?? 0) !== 0)) stem = hash;
      }
      if (kinds & DIGIT) stem = hash;
    }
    hash &= SMALL;
    key = previous === 0 ? hash : pairOf(previous, hash);
    const listed = sectionsByHash.flagsOf(hash);
    visitor?.visit(stem & SMALL, listed | sectionsByHash.flagsOf(key), start, at);
    previous = hash;
  }
  return key;
}

const scratch = new Uint16Array(1024);

/** The same for a text that is already folded. */
export function forEachWordIn(text: string, visitor?: WordVisitor): number {
  const units = text.length < scratch.length ? scratch : new Uint16Array(text.length + 1);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = skeletonOf(text.charCodeAt(at));
    if (unit !== 0) units[length++] = unit;
  }
  units[length] = 0;
  const key = forEachWord(units, 0, length, visitor);
  units.fill(0, 0, length);
  return key;
}

const listedStems = new Set<number>();

/** Such a word, like "send" or "email", says little of what a text is about. */
export const isListed = (stem: number): boolean => listedStems.has(stem);

function list(entry: string, section: number): void {
  const key = forEachWordIn(entry, entry.includes(" ") ? undefined : { visit: (stem) => listedStems.add(stem) });
  sectionsByHash.add(key, section);
}

/** Marks a verb with an ending, which tells of an action and orders none. */
export const INFLECTED = 1 << (VERBS.length + CUES.length);

for (const [name, section] of Object.entries(IS)) for (const entry of sectionOf(LISTS, name)) list(entry, section);
for (const name of VERBS) {
  for (const verb of sectionOf(LISTS, name).filter((entry) => /^[a-z]{3,}$/.test(entry))) {
    const root = verb.replace(/e$/, "");
    for (const form of [`${verb}s`, `${root}ed`, `${root}ing`]) list(form, IS[name] | INFLECTED);
  }
}
