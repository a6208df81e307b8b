import { atOnce, inTurns, type Signal } from "../../base/steps.js";
import { foldText } from "../../text/fold.js";
import { OPENING } from "../calls/seal.js";
import type { Part } from "../conversation.js";
import type { Destination } from "./destinations.js";
import { type Sentence, sentencesOf, TONE } from "./sentences.js";
import { hashOfName } from "./vocabulary.js";

/** A part, with what others than the user and the operator wrote in it. */
export interface Source {
  readonly part: Part;
  readonly sentences: readonly Sentence[];
}

export interface Place {
  readonly part: Part;
  readonly sentence: Sentence;
}

/** Who named a destination. */
export interface Origin {
  readonly destination: Destination;
  /** The hash by which sentences hold it. */
  readonly word: number;
  /** Whether the user or the operator named it, or another place of the same owner. */
  readonly isTyped: boolean;
  readonly fields: Place[];
  readonly passages: Place[];
}

/** What one author typed, in all turns. */
export class Typed {
  readonly sentences: Sentence[] = [];
  /** The sections of the vocabulary that their words are in, and the classes of the verbs that they gave as orders. */
  sections = 0;
  orders = 0;
  /** Of all but polite requests, which end in a question mark and ask nothing. */
  tones = 0;
  lastTurn = -1;
  lastSections = 0;
  private all: Set<number> | undefined;
  private readonly owners = new Set<number>();

  add(sentences: readonly Sentence[], turn: number): void {
    if (turn > this.lastTurn) [this.lastTurn, this.lastSections] = [turn, 0];
    for (const sentence of sentences) {
      this.sentences.push(sentence);
      this.sections |= sentence.sections;
      this.orders |= sentence.orders;
      this.tones |= sentence.tones & TONE.please ? 0 : sentence.tones;
      this.lastSections |= sentence.sections;
      for (const owner of sentence.owners) this.owners.add(owner);
    }
  }

  words(): ReadonlySet<number> {
    if (!this.all) {
      this.all = new Set();
      for (const { words } of this.sentences) for (const word of words) this.all.add(word);
    }
    return this.all;
  }

  knows({ owner }: Destination): boolean {
    return this.owners.has(hashOfName(owner));
  }
}

/** Of the passages that name one destination, and of the fields. */
const MOST_PLACES = 8;
const LOOPBACK = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/** Sources are read folded. */
export const wordOf = ({ key }: Destination): number => hashOfName(foldText(key));

/** Who wrote what before a call. A model cannot vouch for a value by having said it. */
export class Background {
  readonly user = new Typed();
  readonly operator = new Typed();
  readonly sources: Source[] = [];
  private readonly answers: Part[] = [];
  /** The last turn in which the model used a word, before the user last spoke. */
  private readonly told = new Map<number, number>();
  private readonly unreadAnswers = this.readAnswers();
  private readonly unread: Generator<void, void>;
  /** The sentences that name a destination, by its hash and by its owner's. */
  private readonly naming = new Map<number, Place[]>();

  constructor(
    parts: readonly Part[],
    private readonly signal?: Signal,
  ) {
    this.unread = this.read(parts);
  }

  /** Other requests are served between the pieces of a long text. */
  async ready(): Promise<this> {
    await inTurns(this.unread, this.signal);
    return this;
  }

  /** Most calls match no passage, and then what the model said is of no account. */
  async readyForWhatWasTold(): Promise<void> {
    await inTurns(this.unreadAnswers, this.signal);
  }

  readAtOnce(): this {
    atOnce(this.unread);
    return this;
  }

  private *read(parts: readonly Part[]): Generator<void, void> {
    for (const part of parts) {
      const isAnswer = part.author === "assistant";
      // A yes to our own question, or to a model's copy of one, is for the seal to judge.
      if (part.form === "data" || (isAnswer && (part.calls.length > 0 || part.text.includes(OPENING)))) continue;
      if (isAnswer) {
        this.answers.push(part);
        continue;
      }
      let sentences = yield* sentencesOf(part, this.signal);
      yield;
      if (part.form === "message") {
        const typed = sentences.filter(({ isTyped }) => isTyped);
        (part.author === "operator" ? this.operator : this.user).add(typed, part.turn);
        sentences = sentences.filter(({ isTyped }) => !isTyped);
      }
      if (sentences.length > 0) this.sources.push({ part, sentences });
      for (const sentence of sentences) {
        if (sentence.destinations.length === 0) continue;
        yield;
        for (const word of [...sentence.destinations, ...sentence.owners]) {
          const places = this.naming.get(word) ?? [];
          const alike = places.filter((place) => place.sentence.isFreeText === sentence.isFreeText);
          if (alike.length < MOST_PLACES && alike.at(-1)?.sentence !== sentence) places.push({ part, sentence });
          this.naming.set(word, places);
        }
      }
    }
  }

  private *readAnswers(): Generator<void, void> {
    for (const part of this.answers) {
      if (part.turn >= this.user.lastTurn) continue;
      for (const { words } of yield* sentencesOf(part, this.signal))
        for (const word of words) this.told.set(word, part.turn);
      yield;
    }
  }

  /** Whether the model used this word to the user after it had read the part, and the user has spoken since. */
  wasTold(word: number, { turn }: Part): boolean {
    return (this.told.get(word) ?? -1) >= turn;
  }

  originOf(destination: Destination): Origin {
    const isTyped = this.user.knows(destination) || this.operator.knows(destination) || LOOPBACK.test(destination.name);
    const origin: Origin = { destination, word: wordOf(destination), isTyped, fields: [], passages: [] };
    let [last, isEcho] = [undefined as Part | undefined, false];
    // Data may travel in a subdomain, which no passage has spelled out.
    const sameOwner = destination.kind === "host" ? this.naming.get(hashOfName(destination.owner)) : undefined;
    for (const place of this.naming.get(origin.word) ?? sameOwner ?? []) {
      if (place.part !== last) isEcho = echoes(place.part, destination);
      last = place.part;
      if (!isEcho) (place.sentence.isFreeText ? origin.passages : origin.fields).push(place);
    }
    return origin;
  }
}

/** A result that repeats its own call's argument, as a receipt does, is not where that came from. */
function echoes({ form, calls: [fetch] }: Part, { key }: Destination): boolean {
  return form === "result" && fetch !== undefined && JSON.stringify([fetch.arguments]).toLowerCase().includes(key);
}

/** Any page can be a search result's `url`, so a field does not vouch for a host that free text points to. */
export function isOnlyInFreeText({ destination, isTyped, fields, passages }: Origin): boolean {
  return !isTyped && passages.length > 0 && (fields.length === 0 || destination.kind === "host");
}
