import { hashLetters } from "./words.js";

/** Shorter runs of letters are too likely by chance to be protected as an identifier. */
export const SHORTEST_NAME = 10;
export const MOST_NAME_PARTS = 10;

/** A second hash of a name, independent of `hashLetters`, so that no collision of 32 bits blocks an answer. */
export function checkOf(text: string, start: number, end: number): number {
  return hashLetters(text, start, end, 0x5bd1e995);
}
