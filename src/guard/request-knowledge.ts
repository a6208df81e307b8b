import type { Finding } from "../base/finding.js";
import { canonicalValue, findPiiForFingerprint } from "../detectors/pii/pii-detector.js";
import type { Segment, Source } from "./prompt.js";
import { recordedNamesIn } from "./recorded-names.js";
import { structuredText } from "./structured-text.js";

/** Fetches the earlier turns that the provider keeps, when a request names them by id instead of sending them. */
export type Recall = () => Promise<readonly Segment[]>;

type Author = "user" | "system" | "anyone";

const WORDY_TYPES = new Set(["PERSON", "LOCATION"]);
const LONGEST_LOOSE_VALUE = 200;

/** Answers what the request held. It works on demand, since most answers never ask, and dies with the request. */
export class RequestKnowledge {
  private segments: readonly Segment[] = [];
  private readonly indexes = new Map<Author, ValueIndex>();
  private names: ReturnType<typeof recordedNamesIn> | undefined;

  constructor(private recall?: Recall) {}

  add(segments: readonly Segment[]): void {
    this.segments = this.segments.concat(segments);
    this.indexes.clear();
    this.names = undefined;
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

  readonly personalNames = () => {
    this.names ??= recordedNamesIn(this.segments.filter(({ source }) => source === "tool_result"));
    return this.names;
  };

  wrote(author: Author, finding: Finding, value: string): boolean {
    let index = this.indexes.get(author);
    if (!index) {
      index = new ValueIndex((author === "anyone" ? this.readableTextsFrom() : this.textsFrom(author)).join("\n"));
      this.indexes.set(author, index);
    }
    return index.holds(finding, value);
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

function looselyFormatted(type: string, value: string): RegExp {
  const characters = value.match(/[\p{L}\p{N}]/gu) ?? [];
  // A phone number's last nine digits are the same with any country or trunk prefix.
  const pattern =
    type === "PHONE_NUMBER"
      ? characters.slice(-9).join("[^\\p{L}\\p{N}]{0,3}")
      : `(?<![\\p{L}\\p{N}])${characters.join("[^\\p{L}\\p{N}]{0,3}")}`;
  return new RegExp(`${pattern}(?![\\p{L}\\p{N}])`, "iu");
}
