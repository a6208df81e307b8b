import { flagsOf } from "../words/lexicon.js";
import { ALPHANUMERIC, classOf, DIGIT, extendHash, LOWER, UPPER } from "./characters.js";

/** Longer runs of letters and digits are read in parts of this length. */
export const LONGEST_TOKEN = 128;

/** A run of letters and digits, which is empty where another character stands. */
export interface Token {
  readonly start: number;
  readonly end: number;
  readonly hash: number;
  /** What the word lists say of it. */
  readonly flags: number;
  /** The class of its first character, and those of the rest together. */
  readonly first: number;
  readonly rest: number;
}

/** A value that a reader found at the place it was asked about. */
export interface Match {
  readonly type: string;
  readonly end: number;
  readonly score: number;
  /** The score to give it if other personal data is beside it. */
  readonly besidePii?: number;
  /** An address that an RFC reserves for documentation or for private networks. */
  readonly example?: boolean;
}

function holds(characters: string, code: number): boolean {
  for (let index = 0; index < characters.length; index++) if (characters.charCodeAt(index) === code) return true;
  return false;
}

export const isNumber = (token: Token): boolean => (token.first | token.rest) === DIGIT;
export const isCapitalised = (token: Token): boolean => token.first === UPPER && (token.rest & ~UPPER) === LOWER;
export const isUpperCase = (token: Token): boolean => (token.first | token.rest) === UPPER;
export const isLowerCase = (token: Token): boolean => (token.first | token.rest) === LOWER;
export const lengthOf = (token: Token): number => token.end - token.start;

/**
 * The text that has arrived so far. Readers look ahead only through these methods, which note when they touch
 * text that is yet to come. Such a reading is thrown away and repeated later, so no result depends on chunking.
 */
export class Source {
  text = "";
  final = false;
  starved = false;

  /** The UTF-16 unit there, or 0 outside the text. */
  code(index: number): number {
    if (index < this.text.length) return index < 0 ? 0 : this.text.charCodeAt(index);
    if (!this.final) this.starved = true;
    return 0;
  }

  char(index: number): string {
    return String.fromCharCode(this.code(index));
  }

  is(index: number, classes: number): boolean {
    return (classOf(this.code(index)) & classes) !== 0;
  }

  /** The end of the run of these classes or other characters, at most `limit` long. */
  runEnd(start: number, classes: number, others: string, limit: number): number {
    let end = start;
    for (; end < start + limit; end++) {
      const code = this.code(end);
      if (!(classOf(code) & classes) && !holds(others, code)) break;
    }
    return end;
  }

  /** Up to `length` characters, stopping at the end of the line. */
  ahead(start: number, length: number): string {
    let end = start;
    while (end < start + length && this.code(end) >= 32) end++;
    return this.text.slice(start, end);
  }

  behind(end: number, length: number): string {
    return this.text.slice(Math.max(0, end - length), end);
  }

  textOf({ start, end }: Token): string {
    return this.text.slice(start, end);
  }

  token(start: number): Token {
    const first = classOf(this.code(start)) & ALPHANUMERIC;
    let end = start;
    let rest = 0;
    let hash = 0;
    for (; end < start + LONGEST_TOKEN; end++) {
      const code = this.code(end);
      const found = classOf(code) & ALPHANUMERIC;
      if (found === 0) break;
      if (end > start) rest |= found;
      hash = extendHash(hash, code);
    }
    return { start, end, hash, flags: (first | rest) & DIGIT ? 0 : flagsOf(hash), first, rest };
  }

  /** The token after one space, which is empty if none follows. */
  next(end: number): Token {
    return this.code(end) === 32 ? this.token(end + 1) : { start: end, end, hash: 0, flags: 0, first: 0, rest: 0 };
  }
}
