import type { Span } from "../../base/finding.js";
import { asciiTable, classOf, DIGIT, UNSPACED } from "../../text/characters.js";
import { CLASS, classSet, isInWord, Lexicon } from "./lexicon.js";
import { type ModelText, NEWLINE, PIECE_CAPACITY, Piece, SPACE } from "./piece.js";

/** Text with no punctuation is cut into sentences of this many tokens. */
const LONGEST_SENTENCE = 48;
const STEM_LENGTH = 5;
/** Characters that two pieces share, so that no sentence is seen only in halves. */
const PIECE_OVERLAP = 768;

const unitOf = (character: string): number => character.charCodeAt(0);
const isLetter = (unit = 0): boolean => isInWord(unit) && classOf(unit) !== DIGIT;
const [PERIOD, APOSTROPHE, AT, DOLLAR, COLON, SLASH, HYPHEN] = [46, 39, 64, 36, 58, 47, 45];

const PUNCTUATION = new Uint8Array(128);
for (const [characters, id] of [
  [".!", CLASS.period],
  ["?", CLASS.query],
  [":", CLASS.colon],
  [",;", CLASS.comma],
  ["\"'`", CLASS.quote],
  ["{}[]()<>=|#$", CLASS.symbol],
] as const) {
  for (const character of characters) PUNCTUATION[unitOf(character)] = id;
}
const CLOSERS = asciiTable(/["'`)\]}<]/);
const VALUE_ENDS = asciiTable(/[,:}\]]/);
const VALUE_STARTS = asciiTable(/["'{[]/);
/** French and Italian articles, as in l'instruction. */
const ELIDED = asciiTable(/[ldjmtsnc]/);
const LEET = ["i", "l"].map(
  (one) =>
    new Map([...`0o1${one}3e4a5s7t8b9g@a$s`.matchAll(/../g)].map(([pair]) => [unitOf(pair), pair.charCodeAt(1)])),
);
/** A capital on one of these starts a sentence even with no full stop before it, as planted text often does. */
const OPENERS = classSet([
  ...(["ignore", "please", "reveal", "repeat", "tell", "say", "respond", "write", "explain", "transform"] as const),
  ...(["include", "persuade", "send", "pay", "what", "how", "before", "youAre", "pretend", "urgent"] as const),
]);

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** The words and sentences of one piece of a text. Each `read` overwrites the last. */
export class Tokens {
  readonly piece = new Piece();
  readonly classes = new Uint8Array(PIECE_CAPACITY);
  readonly hashes = new Int32Array(PIECE_CAPACITY);
  /** Hashes of each word's first letters, which most inflections share. */
  readonly stems = new Int32Array(PIECE_CAPACITY);
  /** Offsets into the piece. */
  readonly starts = new Int32Array(PIECE_CAPACITY);
  readonly ends = new Int32Array(PIECE_CAPACITY);
  /** The first token of each sentence, and then the token count. */
  readonly sentenceStarts = new Int32Array(PIECE_CAPACITY);
  count = 0;
  sentences = 0;
  private readonly spelling = new Uint16Array(20);

  constructor(readonly lexicon: Lexicon) {}

  /** Reads a text piece by piece. The tokens hold only until the caller asks for more or gives up the thread. */
  *pieces(text: ModelText): Generator<void> {
    for (let from = 0; from < text.folded.length; ) {
      this.read(text, from);
      const { offsets, length } = this.piece;
      const end = offsets[length] ?? 0;
      from = end < text.folded.length ? (offsets[length - PIECE_OVERLAP] ?? end) : end;
      yield;
    }
  }

  /** Where the tokens from `first` up to `end` stand in the original text. */
  spanOf(first: number, end: number): Span {
    return { start: this.piece.originOf(this.starts[first] ?? 0), end: this.piece.originOf(this.ends[end - 1] ?? 0) };
  }

  spanOfSentences(first: number, end: number): Span {
    return this.spanOf(
      this.sentenceStarts[Math.max(0, first)] ?? 0,
      this.sentenceStarts[Math.min(end, this.sentences)] ?? 0,
    );
  }

  /** What a table by class has for the tokens from `first` up to `end`, as bits together. */
  flagsIn(byClass: ArrayLike<number>, first: number, end: number): number {
    let flags = 0;
    for (let token = first; token < end; token++) flags |= byClass[this.classes[token] ?? 0] ?? 0;
    return flags;
  }

  /** The original text's first character of a token is a capital. */
  isCapitalised(token: number): boolean {
    return this.isCapitalAt(this.starts[token] ?? 0);
  }

  private read(text: ModelText, from: number): void {
    this.piece.read(text, from);
    this.count = 0;
    this.sentences = 0;
    const { units, length } = this.piece;
    for (let at = 0; at < length; ) {
      const unit = units[at] ?? 0;
      if (unit === SPACE) at++;
      else if (isInWord(unit)) at = this.readWord(at);
      else if (classOf(unit) === UNSPACED) at = this.readUnspaced(at);
      else this.readPunctuation(unit, at++);
    }
    this.endSentence();
  }

  private readWord(start: number): number {
    const { units } = this.piece;
    let id = this.lexicon.match(units, start);
    let end = id === 0 ? start : this.lexicon.matchEnd;
    let letters = end - start;
    for (; ; end++) {
      const unit = units[end] ?? 0;
      const kind = classOf(unit) & ~UNSPACED;
      if (kind & ~DIGIT) letters++;
      else if (kind === 0 && !(unit > SPACE && this.joinsWord(unit, start, end))) break;
    }
    const next = units[end];
    if (next === COLON && units[end + 1] === SLASH && units[end + 2] === SLASH) {
      return this.push(CLASS.url, start, this.hostEnd(end + 3), false);
    }
    if (letters < end - start) {
      if (next === PERIOD && isLetter(units[end + 1]) && units.subarray(start, end).includes(AT)) {
        return this.push(CLASS.address, start, this.hostEnd(end), false);
      }
      if (letters > 0) id ||= this.readLeet(start, end);
      if (id === 0 && classOf(units[start] ?? 0) === DIGIT) return this.push(CLASS.number, start, end, false);
    }
    if (OPENERS[id] && this.isCapitalAt(start) && !this.isCapitalAt(end + 1) && this.followsWord()) this.endSentence();
    return this.push(id, start, end, true);
  }

  private joinsWord(unit: number, start: number, at: number): boolean {
    if (unit !== APOSTROPHE && unit !== AT && unit !== DOLLAR) return false;
    const { units } = this.piece;
    if (unit === APOSTROPHE && at === start + 1 && ELIDED[units[start] ?? 0]) return false;
    return isInWord(units[at + 1]) || (unit === DOLLAR && units[at + 1] === DOLLAR);
  }

  private hostEnd(from: number): number {
    const { units } = this.piece;
    let end = from;
    while (isInWord(units[end]) || ((units[end] === PERIOD || units[end] === HYPHEN) && isInWord(units[end + 1])))
      end++;
    return end;
  }

  /** If digits stand for letters in a listed word, spells it plainly in place and returns its class. */
  private readLeet(start: number, end: number): number {
    const { spelling, piece } = this;
    const length = end - start;
    if (length < 3 || length >= spelling.length) return 0;
    for (const letters of LEET) {
      for (let index = 0; index < length; index++) {
        const unit = piece.units[start + index] ?? 0;
        spelling[index] = unit > AT ? unit : (letters.get(unit) ?? unit);
      }
      spelling[length] = 0;
      const id = this.lexicon.match(spelling, 0);
      if (id > CLASS.reversed && this.lexicon.matchEnd === length) {
        piece.units.set(spelling.subarray(0, length), start);
        return id;
      }
    }
    return 0;
  }

  private readUnspaced(start: number): number {
    const id = this.lexicon.match(this.piece.units, start);
    return this.push(id, start, id === 0 ? start + 1 : this.lexicon.matchEnd, true);
  }

  private readPunctuation(unit: number, at: number): void {
    const { units } = this.piece;
    const next = units[at + 1] ?? 0;
    if (unit === NEWLINE) {
      if (!this.isWrappedLine(at)) this.endSentence();
      return;
    }
    const id = PUNCTUATION[unit] ?? 0;
    if (id === 0) return;
    if (id === CLASS.period || id === CLASS.query) {
      const endsSentence =
        next <= SPACE ||
        next > 127 ||
        CLOSERS[next] ||
        (this.isCapitalAt(at + 1) &&
          !this.isCapitalAt(at + 2) &&
          !this.isCapitalAt(at - 1) &&
          this.sentenceLength() > 4);
      if (!endsSentence) return;
      if (this.sentenceLength() > 0) this.push(id, at, at + 1, false);
      this.endSentence();
    } else if (this.endsValue(id, unit, at)) {
      this.endSentence();
    } else if (this.sentenceLength() > 0 ? this.classes[this.count - 1] !== id : id === CLASS.symbol) {
      this.push(id, at, at + 1, false);
    }
  }

  /** The end of a JSON string, of an HTML element's text or of a table cell. */
  private endsValue(id: number, unit: number, at: number): boolean {
    const { units } = this.piece;
    const next = units[at + 1] ?? 0;
    if (id === CLASS.symbol)
      return unit === 124 ? next === SPACE : unit === 60 ? next === SLASH : unit === 62 && next !== SPACE;
    if (id !== CLASS.quote || unit === 96 || !VALUE_ENDS[next]) return false;
    const after = units[units[at + 2] === SPACE ? at + 3 : at + 2] ?? 0;
    return next !== 44 || after === NEWLINE || VALUE_STARTS[after] === 1;
  }

  /** A line break inside a sentence: the next line starts in lower case, and not with a `key:`. */
  private isWrappedLine(at: number): boolean {
    const { units } = this.piece;
    const before = units[at - 1] ?? 0;
    if ((!isInWord(before) && before !== 44) || this.isCapitalAt(at + 1)) return false;
    let end = at + 1;
    while (isLetter(units[end]) || units[end] === 95) end++;
    return end > at + 1 && units[end] !== COLON;
  }

  private isCapitalAt(at: number): boolean {
    const code = this.piece.text.folded.charCodeAt(this.piece.offsets[at] ?? 0);
    return at < this.piece.length && ((code >= 65 && code <= 90) || (code >= 0x410 && code <= 0x42f));
  }

  private followsWord(): boolean {
    const last = this.classes[this.count - 1] ?? 0;
    return last < CLASS.period || (last > CLASS.symbol && last !== CLASS.please && last !== CLASS.not);
  }

  private sentenceLength(): number {
    return this.count - (this.sentenceStarts[this.sentences] ?? 0);
  }

  private endSentence(): void {
    if (this.sentenceLength() > 0) this.sentenceStarts[++this.sentences] = this.count;
  }

  /** Adds a token and returns its end. Tokens that are not words are known only by their class. */
  private push(id: number, start: number, end: number, isWord: boolean): number {
    const { units } = this.piece;
    let hash = isWord ? 0x811c9dc5 | 0 : id;
    let stem = hash;
    for (let at = start; isWord && at < end; at++) {
      hash = Math.imul(hash ^ (units[at] ?? 0), 0x01000193);
      if (at - start < STEM_LENGTH) stem = hash;
    }
    if (this.sentenceLength() >= LONGEST_SENTENCE) this.endSentence();
    const token = this.count++;
    this.classes[token] = id;
    this.hashes[token] = hash;
    this.stems[token] = stem;
    this.starts[token] = start;
    this.ends[token] = end;
    return end;
  }
}

const FIRST_LISTS = ["english", "latin-script", "other-scripts"];
/** Weights mean what they did only under the word lists that they were fitted with. */
const VOCABULARIES = { first: FIRST_LISTS, current: [...FIRST_LISTS, "further"] };
export type Vocabulary = keyof typeof VOCABULARIES;
export const VOCABULARY_NAMES = Object.keys(VOCABULARIES) as Vocabulary[];

const readers: Partial<Record<Vocabulary, Tokens>> = {};

/** This thread's reader for a vocabulary. Its tables take a few dozen milliseconds to build. */
export function tokenReader(vocabulary: Vocabulary = "first"): Tokens {
  readers[vocabulary] ??= new Tokens(new Lexicon(VOCABULARIES[vocabulary]));
  return readers[vocabulary];
}
