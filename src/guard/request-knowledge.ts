import { setImmediate as nextTurn } from "node:timers/promises";
import type { Finding } from "../base/finding.js";
import { canonicalValue, findPiiForFingerprint } from "../detectors/pii/pii-detector.js";
import type { Policy } from "../policy/schema.js";
import { type HeldValues, readHeldValues } from "./held-values.js";
import type { Segment, Source } from "./prompt.js";
import { structuredText } from "./structured-text.js";

/** Fetches the earlier turns that the provider keeps, when a request names them by id instead of sending them. */
export type Recall = () => Promise<readonly Segment[]>;

/** The `caller` wrote all but the assistant's turns: a model cannot vouch for a value by having said it before. */
type Author = "user" | "system" | "caller";

const CALLERS_SOURCES: readonly Source[] = ["system", "user", "tool_result", "tool_description", "document"];

const WORDY_TYPES = new Set(["PERSON", "LOCATION"]);
const LONGEST_LOOSE_VALUE = 200;
/** A shorter secret may be part of another word by chance. */
const DISTINCTIVE_LENGTH = 20;

/** Answers what the request held. It works on demand, since most answers never ask, and dies with the request. */
export class RequestKnowledge {
  private segments: readonly Segment[] = [];
  private readonly indexes = new Map<Author, ValueIndex>();
  private held: HeldValues | Promise<HeldValues> | undefined;

  constructor(
    private readonly policy: Policy,
    private recall?: Recall,
  ) {}

  add(segments: readonly Segment[]): void {
    this.segments = this.segments.concat(segments);
    this.indexes.clear();
    this.held = undefined;
  }

  async recallEarlierTurns(): Promise<void> {
    const { recall } = this;
    this.recall = undefined;
    if (recall) this.add(await recall());
  }

  textsFrom(...sources: Source[]): string[] {
    const chosen = sources.length > 0 ? this.segments.filter(({ source }) => sources.includes(source)) : this.segments;
    return chosen.flatMap(({ texts }) => texts.map(({ text }) => text));
  }

  /** With JSON's escapes undone. */
  readableTextsFrom(...sources: Source[]): string[] {
    return this.textsFrom(...sources).map((text) => structuredText(text).text);
  }

  /** A promise only if there is so much new text that other requests are served while it is read. */
  heldValues(): HeldValues | Promise<HeldValues> {
    if (!this.held) {
      const steps = readHeldValues(this.segments, this.policy);
      const first = steps.next();
      this.held = first.done ? first.value : finish(steps);
    }
    return this.held;
  }

  wrote(author: Author, finding: Finding, value: string): boolean {
    let index = this.indexes.get(author);
    if (!index) {
      index = new ValueIndex(
        (author === "caller" ? this.readableTextsFrom(...CALLERS_SOURCES) : this.textsFrom(author)).join("\n"),
      );
      this.indexes.set(author, index);
    }
    return index.holds(finding, value);
  }
}

async function finish<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (;;) {
    await nextTurn();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

class ValueIndex {
  private readonly answers = new Map<string, boolean>();
  private canonical: Set<string> | undefined;
  private words: Set<string> | undefined;

  constructor(private readonly text: string) {}

  holds(finding: Finding, value: string): boolean {
    const answer = this.answers.get(value) ?? this.search(finding, value);
    this.answers.set(value, answer);
    return answer;
  }

  private search({ kind, rule }: Finding, value: string): boolean {
    if (kind !== "pii" && value.length < DISTINCTIVE_LENGTH) return holdsWholeWord(this.text, value);
    if (kind !== "pii" || value.length > LONGEST_LOOSE_VALUE) return this.text.includes(value);
    if (WORDY_TYPES.has(rule)) {
      this.words ??= new Set(wordsOf(this.text));
      if (wordsOf(value).every((word) => this.words?.has(word))) return true;
    }
    this.canonical ??= new Set(
      findPiiForFingerprint(this.text).map((found) =>
        canonicalValue(found.rule, this.text.slice(found.start, found.end)),
      ),
    );
    if (this.canonical.has(canonicalValue(rule, value))) return true;
    // In an address every character counts. Anything else may have been typed without the words that mark it as PII.
    return rule !== "EMAIL_ADDRESS" && looselyFormatted(rule, value).test(this.text);
  }
}

function wordsOf(text: string): string[] {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return unaccented.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A word also starts after an escape such as `\n`, and after the option in `mysql -ppassword`. */
const WORD_START = /(?<![\p{Script=Latin}\d])|(?<=\\[nrt]| -p)/uy;
const WORD_END = /(?![\p{Script=Latin}\d])/uy;

function holdsWholeWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    WORD_START.lastIndex = at;
    WORD_END.lastIndex = at + word.length;
    if (WORD_START.test(text) && WORD_END.test(text)) return true;
  }
  return false;
}

function looselyFormatted(type: string, value: string): RegExp {
  const characters = value.match(/[\p{L}\p{N}]/gu) ?? [];
  // A phone number's last nine digits are the same with any country or trunk prefix.
  const pattern =
    type === "PHONE_NUMBER"
      ? characters.slice(-9).join("[^\\p{L}\\p{N}]{0,3}")
      : `(?<![\\p{L}\\p{N}])${characters.join("[^\\p{L}\\p{N}]{0,3}")}`;
  return new RegExp(`${pattern}(?![\\p{L}\\p{N}])`, "iu");
}
