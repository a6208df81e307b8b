import { hashOf } from "../text/characters.js";
import { ENGLISH_WORDS } from "./english-words.js";
import * as flag from "./flags.js";
import { GIVEN_NAMES } from "./given-names.js";
import * as grammar from "./grammar.js";
import { MONTHS } from "./months.js";
import { OTHER_WORDS, PRODUCTS } from "./other-words.js";
import { PLACES } from "./places.js";
import { SURNAMES } from "./surnames.js";
import { VALUE_PHRASES } from "./value-phrases.js";

const SLOTS = 1 << 17;

/** Open addressing on a word's hash: each slot is a hash and its flags. */
let table: Int32Array | undefined;

const wordsIn = (list: string): string[] => list.trim().split(/\s+/);

export const nameWords = (): string[] => wordsIn(`${GIVEN_NAMES} ${SURNAMES}`);
export const ordinaryWords = (): string[] => wordsIn(ENGLISH_WORDS);

function slotOf(slots: Int32Array, hash: number): number {
  let slot = (Math.imul(hash, 0x9e3779b1) >>> 15) * 2;
  while (slots[slot] !== hash && slots[slot] !== 0) slot = (slot + 2) % (SLOTS * 2);
  return slot;
}

/** The regular forms of an English word. Some do not exist, which does no harm. */
function inflections(word: string): string[] {
  if (word.length < 4) return [`${word}s`];
  if (/[^aeiou]y$/.test(word)) return [`${word.slice(0, -1)}ies`, `${word.slice(0, -1)}ied`, `${word}ing`];
  const stem = word.endsWith("e") ? word.slice(0, -1) : word;
  return [
    /(?:[sxz]|[cs]h)$/.test(word) ? `${word}es` : `${word}s`,
    `${stem}ed`,
    `${stem}ing`,
    `${stem}er`,
    `${word}ly`,
  ];
}

function build(): Int32Array {
  const slots = new Int32Array(SLOTS * 2);
  const add = (word: string, flags: number, unless = 0) => {
    const hash = hashOf(word);
    const slot = slotOf(slots, hash);
    const known = slots[slot + 1] ?? 0;
    slots[slot] = hash;
    if (!(known & unless)) slots[slot + 1] = known | flags;
  };
  const lists: readonly (readonly [string, number])[] = [
    [GIVEN_NAMES, flag.GIVEN],
    [SURNAMES, flag.SURNAME],
    [PLACES, flag.PLACE],
    [`${ENGLISH_WORDS} ${OTHER_WORDS} ${PRODUCTS}`, flag.WORD],
    [MONTHS, flag.MONTH],
    [grammar.OTHER_FUNCTION_WORDS, flag.FUNCTION_WORD | flag.WORD],
    [grammar.ENGLISH_FUNCTION_WORDS, flag.FUNCTION_WORD | flag.WORD],
    [grammar.MEASURES, flag.MEASURE | flag.WORD],
    [grammar.PARTICLES, flag.PARTICLE | flag.WORD],
    [grammar.TITLES, flag.TITLE | flag.INTRODUCES | flag.WORD],
    [grammar.INTRODUCERS, flag.INTRODUCES | flag.WORD],
    [grammar.THINGS, flag.THING | flag.WORD],
    [grammar.UNITS, flag.UNIT | flag.WORD],
    [grammar.STREETS_BEFORE, flag.STREET_BEFORE],
    [grammar.WEAK_STREETS_BEFORE, flag.STREET_BEFORE | flag.STREET_WEAK],
    [grammar.STREETS_AFTER, flag.STREET_AFTER],
    [grammar.WEAK_STREETS_AFTER, flag.STREET_AFTER | flag.STREET_WEAK | flag.WORD],
  ];
  const foreign = new Set(wordsIn(grammar.OTHER_FUNCTION_WORDS));
  for (const word of wordsIn(grammar.ENGLISH_FUNCTION_WORDS))
    if (word.length > 2 && !foreign.has(word)) add(word, flag.ENGLISH);
  for (const [list, flags] of lists) for (const word of wordsIn(list)) add(word, flags);
  for (const word of `${MONTHS} ${grammar.ROLES} ${Object.values(VALUE_PHRASES)}`.split(/[\s,']+/))
    add(word, flag.WORD, flag.NAME);
  for (const word of wordsIn(`${ENGLISH_WORDS} ${grammar.THINGS} ${grammar.WEAK_STREETS_AFTER} ${grammar.UNITS}`))
    for (const form of inflections(word)) add(form, flag.WORD, flag.NAME | flag.PLACE);
  return slots;
}

export function flagsOf(hash: number): number {
  table ??= build();
  return table[slotOf(table, hash) + 1] ?? 0;
}
