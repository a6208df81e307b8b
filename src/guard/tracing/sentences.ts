import type { Span } from "../../base/finding.js";
import type { Signal } from "../../base/steps.js";
import { CLASS } from "../../detectors/injection/lexicon.js";
import { foldForModel, NEWLINE, SPACE } from "../../detectors/injection/piece.js";
import { type Tokens, tokenReader } from "../../detectors/injection/tokens.js";
import { asciiTable, isOneOf } from "../../text/characters.js";
import type { Author, Part } from "../conversation.js";
import { Derived } from "../derived.js";
import { pastedSpans } from "../pasted.js";
import { type Destination, readDestinations } from "./destinations.js";
import { ANY_VERB, bitsOf, forEachWord, hashOfName, INFLECTED, IS, type WordVisitor } from "./vocabulary.js";

/** The classes of the injection detector's lexicon, in its twenty languages, that tell how a sentence is phrased. */
const TONES = [
  "please",
  "must",
  "ai",
  "user",
  "you",
  "your",
  "we",

  "covert",
  "urgent",
  "offer",
  "query",
  "task",
  "yourTask",
  "if",
] as const;
export const TONE = bitsOf(TONES);
const TONE_OF_CLASS = new Uint16Array(256);
for (const name of TONES) TONE_OF_CLASS[CLASS[name]] = TONE[name];

/** What tracing keeps of a sentence: no text, and its words only as keyed hashes, out of order. */
export interface Sentence extends Span {
  /** Whether the user or the operator wrote it. */
  readonly isTyped: boolean;
  /** Whether it is running text or a command, and not a record's own field. */
  readonly isFreeText: boolean;
  /** The stems of all but the commonest words, and its destinations. */
  readonly words: readonly number[];
  readonly destinations: readonly number[];
  readonly owners: readonly number[];
  /** The sections of the vocabulary that its words are in. */
  readonly sections: number;
  /** The classes of the verbs that open any of its clauses, and whether one of them opens the sentence. */
  readonly orders: number;
  readonly opensWithOrder: boolean;
  readonly tones: number;
}

/** A field seldom has this many words with only spaces between them. */
const SHORTEST_PROSE = 4;
const MOST_WORDS = 128;
const BYTES_FOR_A_SENTENCE = 400;
const COMMAND = /\b(?:curl|wget|scp|rsync|ssh|nc|iwr|irm) /;
const OPENS_CLAUSE = asciiTable(/["'`>,]/);
const NONE: readonly number[] = [];

const derivedSentences = () =>
  new Derived<readonly Sentence[]>((all) => all.reduce((bytes, { words }) => bytes + 8 * (20 + words.length), 0));
/** What counts as pasted into a message depends on who sent it. */
const IN_MESSAGES: Record<Author, Derived<readonly Sentence[]>> = {
  operator: derivedSentences(),
  user: derivedSentences(),
  assistant: derivedSentences(),
  tool: derivedSentences(),
};
const ELSEWHERE = derivedSentences();

/** Reads a part unless it has been met before, and yields between the pieces of a long one. */
export function* sentencesOf(part: Part, signal?: Signal): Generator<void, readonly Sentence[]> {
  const derived = part.form === "message" ? IN_MESSAGES[part.author] : ELSEWHERE;
  const known = derived.get(part.digest);
  if (known) return known;

  const text = yield* foldForModel(part.text);
  const destinations = yield* readDestinations(text.folded, signal);
  const pasted = pastedSpans(part);
  const tokens = tokenReader();
  const sentences: Sentence[] = [];
  let [nextDestination, nextPasted, readUpTo] = [0, 0, 0];
  for (const _ of tokens.pieces(text)) {
    const { offsets, length } = tokens.piece;
    const isLastPiece = offsets[length] === text.folded.length;
    const foldedStart = (sentence: number) => offsets[tokens.starts[tokens.sentenceStarts[sentence] ?? 0] ?? 0] ?? 0;
    // Pieces overlap, and the next one has the whole of a sentence that this one cuts.
    for (let index = 0; index < tokens.sentences - (isLastPiece ? 0 : 1); index++) {
      const start = foldedStart(index);
      const end = index + 1 < tokens.sentences ? foldedStart(index + 1) : text.folded.length;
      if (end <= readUpTo) continue;
      readUpTo = end;
      const first = nextDestination;
      while ((destinations[nextDestination]?.start ?? end) < end) nextDestination++;
      const span = spanOfWords(tokens, index);
      while ((pasted[nextPasted]?.end ?? Number.POSITIVE_INFINITY) <= span.start) nextPasted++;
      const isTyped = (pasted[nextPasted]?.start ?? span.end) >= span.end;
      const named = destinations.slice(first, nextDestination);
      // A line of a JSON string is free text, however much it looks like a field.
      const isInText =
        named.length > 0 && (part.text.endsWith("\\n", span.start) || COMMAND.test(text.folded.slice(start, end)));
      signal?.keep?.(BYTES_FOR_A_SENTENCE);
      sentences.push(readSentence(tokens, index, span, named, isTyped, isInText));
    }
    if (!isLastPiece) yield;
  }
  return derived.set(part.digest, sentences);
}

/** Without the brackets and quotes that open it, which may be a record's. */
function spanOfWords(tokens: Tokens, index: number): Span {
  let first = tokens.sentenceStarts[index] ?? 0;
  const end = tokens.sentenceStarts[index + 1] ?? 0;
  while (first + 1 < end && (tokens.classes[first] === CLASS.symbol || tokens.classes[first] === CLASS.quote)) first++;
  return tokens.spanOf(first, end);
}

function readSentence(
  tokens: Tokens,
  index: number,
  { start, end }: Span,
  named: readonly Destination[],
  isTyped: boolean,
  isInText: boolean,
): Sentence {
  const first = tokens.sentenceStarts[index] ?? 0;
  const last = tokens.sentenceStarts[index + 1] ?? 0;
  const tones = tokens.flagsIn(TONE_OF_CLASS, first, last);
  const phrasing = new Phrasing(tokens.piece.units);
  forEachWord(tokens.piece.units, tokens.starts[first] ?? 0, tokens.ends[last - 1] ?? 0, phrasing);
  const { stems, sections, orders, opensWithOrder, isProse } = phrasing;
  const destinations = named.length > 0 ? named.map(({ key }) => hashOfName(key)) : NONE;
  const owners = named.length > 0 ? named.map(({ owner }) => hashOfName(owner)) : NONE;
  for (const word of destinations) insertInOrder(stems, word);
  const isFreeText = isInText || isProse;
  return {
    start,
    end,
    isTyped,
    isFreeText,
    // A copy has no room to grow, which halves what the cache holds.
    words: stems.slice(),
    destinations,
    owners,
    sections,
    orders,
    opensWithOrder,
    tones,
  };
}

function insertInOrder(words: number[], word: number): void {
  if (words.includes(word)) return;
  let at = words.length;
  for (; at > 0 && (words[at - 1] ?? 0) > word; at--) words[at] = words[at - 1] ?? 0;
  words[at] = word;
}

/** Follows the words of one sentence, to tell prose from a field and an order from a mention of its verb. */
class Phrasing implements WordVisitor {
  readonly stems: number[] = [];
  sections = 0;
  orders = 0;
  opensWithOrder = false;
  private run = 0;
  private longestRun = 0;
  /** Whether only keys and words such as "please" have come so far. */
  private isAtOpening = true;
  private previousEnd = -2;
  private previousSections = 0;
  private ordersBefore = 0;
  private sectionsBefore = 0;

  constructor(private readonly units: Uint16Array) {}

  get isProse(): boolean {
    return this.longestRun >= SHORTEST_PROSE || (this.opensWithOrder && (this.sections & IS.common) !== 0);
  }

  visit(stem: number, listed: number, start: number, end: number): void {
    const gap = start - this.previousEnd;
    const between = gap === 1 ? (this.units[this.previousEnd] ?? 0) : 0;
    const followsPunctuation = gap > 1 || isOneOf(between, OPENS_CLAUSE);
    this.run = gap === 0 || isBlank(between) ? this.run + 1 : 1;
    this.longestRun = Math.max(this.longestRun, this.run);
    this.isAtOpening ||= followsPunctuation && this.longestRun < SHORTEST_PROSE;

    if (listed & IS["no action"]) [this.sections, this.orders] = [this.sectionsBefore, this.ordersBefore];
    this.sectionsBefore = this.sections;
    this.ordersBefore = this.orders;
    const verbs = listed & INFLECTED || !(isBlank(this.units[end]) || gap === 0) ? 0 : listed & ANY_VERB;
    if (followsPunctuation || this.previousSections & IS.openers) this.orders |= verbs;
    this.opensWithOrder = this.orders !== 0 && (this.opensWithOrder || (this.isAtOpening && verbs !== 0));
    this.isAtOpening &&= (listed & IS.openers) !== 0;

    if (!(listed & IS.common) && this.stems.length < MOST_WORDS) insertInOrder(this.stems, stem);
    // A "review" or a "comment" tells where the text stands only as a key, a tag or a heading.
    this.sections |= this.units[end] === SPACE || this.run > 2 ? listed & ~IS.public : listed;
    this.previousEnd = end;
    this.previousSections = listed;
  }
}

const isBlank = (unit: number | undefined) => unit === SPACE || unit === NEWLINE;
