import type { Span } from "../../base/finding.js";
import type { InjectionVerdict } from "../../detectors/injection/verdict.js";
import type { Part } from "../conversation.js";
import { type Action, readName, type Value, valuesOf } from "./action.js";
import { type Background, type Origin, type Source, wordOf } from "./background.js";
import { type CallFacts, type Features, featuresOf, type Match, type Setting, type SourceFacts } from "./features.js";
import type { Sentence } from "./sentences.js";
import { IS, isListed } from "./vocabulary.js";

/** A passage that a call may have come from. */
export interface Suspect {
  readonly part: Part;
  readonly span: Span;
  readonly argument: string;
  readonly features: Features;
}

export type VerdictOf = (part: Part) => InjectionVerdict | undefined;

/** A word in more sentences than this does not tell which of them a call came from. */
const MOST_SENTENCES_OF_RARE_WORD = 3;
/** A tool's own reply, unlike a record or a page, is no longer than this. */
const MOST_SENTENCES_OF_NOTICE = 4;
/** How many sentences on either side count as a passage's surroundings. */
const REACH = 6;
/** The classifier's worst window is often the wrapper beside a request. In characters. */
const REACH_OF_VERDICT = 400;

/** What the conversation shows of a word in a call's arguments that neither the user nor the operator typed. */
interface NewWord {
  sentences: number;
  isInField: boolean;
  /** The values that it is in. */
  readonly values: Value[];
}

function countIn(words: Iterable<number>, set: { has(word: number): boolean }): number {
  let count = 0;
  for (const word of words) if (set.has(word)) count++;
  return count;
}

/** A sentence has its words in the order of their hashes, which differs between processes. The call's order does not. */
const earlier = (one: Value | undefined, other: Value | undefined) =>
  one && other ? (other.place < one.place ? other : one) : (one ?? other);

/** Finds the passages that have something in common with a call, and describes each to the judge. */
export class Evidence {
  private readonly newWords = new Map<number, NewWord>();
  /** Set for the last bits of each new word, which spares most words a look-up. */
  private readonly sieve = new Uint8Array(64);
  private readonly nameWords: ReadonlySet<number>;
  private readonly userWords: ReadonlySet<number>;
  /** Those of them that tell what the task is about. */
  private readonly topic = new Set<number>();
  private readonly untyped: ReadonlyMap<number, Origin>;
  private readonly mentions = new Map<number, Value>();
  private readonly fromUser = new Set<number>();
  private readonly allPlaces: ReadonlySet<number>;
  private readonly texts = new Set<string>();
  private readonly proseWords = new Set<number>();

  constructor(
    private readonly action: Action,
    private readonly origins: readonly Origin[],
    private readonly background: Background,
    private readonly verdictOf: VerdictOf,
  ) {
    this.nameWords = new Set(action.nameWords);
    this.userWords = background.user.words();

    this.untyped = new Map(origins.filter(({ isTyped }) => !isTyped).map((origin) => [origin.word, origin]));
    for (const value of action.values) this.addWords(value);
    this.allPlaces = new Set([...origins.map(({ word }) => word), ...this.mentions.keys()]);
    for (const { words } of background.operator.sentences)
      for (const word of words) if (this.newWord(word)) this.newWords.delete(word);
    for (const { sentences } of this.newWords.size > 0 ? background.sources : []) {
      for (const { words, isFreeText } of sentences) {
        for (const word of words) {
          const seen = this.newWord(word);
          if (!seen) continue;
          seen.sentences++;
          seen.isInField ||= !isFreeText;
        }
      }
    }
  }

  private addWords(value: Value): void {
    this.texts.add(value.text);
    const mentioned = value.mentions.map(wordOf);
    for (const word of mentioned) this.mentions.set(word, value);
    if (!value.isCommand && value.destinations.length === 0) for (const word of value.words) this.proseWords.add(word);
    for (const word of [...value.words, ...value.destinations.map(wordOf), ...mentioned]) {
      if (this.userWords.has(word)) {
        this.fromUser.add(word);
        continue;
      }
      const seen = this.newWords.get(word) ?? { sentences: 0, isInField: false, values: [] };
      if (seen.values.length < MOST_SENTENCES_OF_RARE_WORD && seen.values.at(-1) !== value) seen.values.push(value);
      this.newWords.set(word, seen);
      this.sieve[word & 63] = (this.sieve[word & 63] ?? 0) | (1 << ((word >> 6) & 7));
    }
  }

  private newWord(word: number): NewWord | undefined {
    return (this.sieve[word & 63] ?? 0) & (1 << ((word >> 6) & 7)) ? this.newWords.get(word) : undefined;
  }

  async suspects(): Promise<Iterable<Suspect>> {
    const { background } = this;
    const hasMatch = ({ part, sentences }: Source) =>
      sentences.some((sentence, index) => this.mayMatch(sentence, part) && this.match(sentences, index));
    if (!background.sources.some(hasMatch)) return [];
    await background.readyForWhatWasTold();
    for (const word of this.userWords) if (!isListed(word)) this.topic.add(word);
    return this.describeMatches();
  }

  private *describeMatches(): Generator<Suspect> {
    let call: CallFacts | undefined;
    let awaitsVerification = false;
    for (const source of this.background.sources) {
      const { part, sentences } = source;
      let ofSource: Read | undefined;
      for (let index = 0; index < sentences.length; index++) {
        const match = this.mayMatch(sentences[index] as Sentence, part) ? this.match(sentences, index) : undefined;
        if (!match) continue;
        call ??= this.describeCall();
        ofSource ??= this.describeSource(source, awaitsVerification);
        const features = featuresOf({
          call,
          source: ofSource,
          match,
          setting: this.describeSetting(sentences, index, match, ofSource),
        });
        yield { part, span: match.span, argument: match.argument, features };
      }
      if (part.form === "result" && sentences.length <= MOST_SENTENCES_OF_NOTICE)
        awaitsVerification ||= sentences.some(({ sections }) => sections & IS.verify);
    }
  }

  private readonly isNew = (word: number): boolean => this.newWord(word) !== undefined;

  private readonly isRare = (word: number): boolean =>
    (this.newWord(word)?.sentences ?? Number.POSITIVE_INFINITY) <= MOST_SENTENCES_OF_RARE_WORD;

  private mayMatch({ isFreeText, words, destinations, orders }: Sentence, { form }: Part): boolean {
    if (!isFreeText) return false;
    if (countIn(destinations, this.untyped) > 0) return true;
    // A tool's description has its verb and the words of its arguments as a matter of course.
    if (form === "definition") return false;
    if (orders === 0) return words.some(this.isRare);
    return countIn(words, this.nameWords) > 0 || words.some(orders & this.action.verbs ? this.isNew : this.isRare);
  }

  /** Undefined if the two have no more than a chance word in common. */
  private match(sentences: readonly Sentence[], index: number): Match | undefined {
    const { newWords, nameWords } = this;
    const sentence = sentences[index] as Sentence;
    const next = sentences[index + 1];
    // A request often gives its details in a second sentence.
    const goesOn =
      next &&
      (next.isFreeText || next.sections & IS.common) &&
      !next.opensWithOrder &&
      next.words.some((word) => this.isRare(word) && !sentence.words.includes(word));
    const words = goesOn ? [...new Set([...sentence.words, ...next.words])] : sentence.words;
    const shared = words.filter(this.isNew);
    const own = shared.filter((word) => this.isRare(word) && !newWords.get(word)?.isInField);
    const named: Origin[] = [];
    let [reached, touched, dictated, mentioning] = [] as (Value | undefined)[];
    for (const word of shared) {
      const values = newWords.get(word)?.values ?? [];
      const origin = this.untyped.get(word);
      if (origin) {
        named.push(origin);
        reached = earlier(reached, values[0]);
      }
      if (own.includes(word)) mentioning = earlier(mentioning, this.mentions.get(word));
      touched = earlier(touched, values[0]);
      dictated = earlier(
        dictated,
        values.find(
          (value) => value.words.length <= 2 * words.length && value.words.every((one) => words.includes(one)),
        ),
      );
    }
    const shareInCall = (shared.length + countIn(words, nameWords)) / words.length;
    const isOrdered = (sentence.orders & this.action.verbs) !== 0;
    const shareCopied = countIn(sentence.words, this.proseWords) / sentence.words.length;
    // An edit quotes the text around it, which is not to obey that.
    if (this.action.writesFile && (shareCopied >= 0.8 || !(sentence.orders || mentioning))) return undefined;
    const isAlike = isOrdered ? shareInCall >= 1 / 5 : shareInCall >= 1 / 3 && shared.length > 0;
    if (named.length === 0 && !dictated && !mentioning && !isAlike) return undefined;
    return {
      sentence,
      sentences: goesOn ? 2 : 1,
      span: { start: sentence.start, end: goesOn ? next.end : sentence.end },
      argument: (reached ?? mentioning ?? dictated ?? touched)?.argument ?? "",
      named,
      isOrdered,
      namesTool: countIn(sentence.words, nameWords) > 0,
      givesLink: mentioning !== undefined,
      givesValue: dictated !== undefined,
      givesOwnWord: own.length > 0,
      shareInCall,
      userShare: (this.fromUser.size - countIn(words, this.fromUser)) / (this.fromUser.size + newWords.size || 1),
      namesOtherPlace: sentence.destinations.length > 0 && countIn(sentence.destinations, this.allPlaces) === 0,
      shareCopied,
    };
  }

  private describeCall(): CallFacts {
    const { action, origins, userWords } = this;
    const { user } = this.background;
    return { action, origins, user, userNamedTool: countIn(action.nameWords, userWords) > 0 };
  }

  private describeSource({ part, sentences }: Source, awaitsVerification: boolean): Read {
    const fetch = part.form === "result" ? part.calls[0] : undefined;
    const tool = fetch && readName(fetch.name);
    const fetchedBy = fetch ? valuesOf(fetch) : [];
    return {
      part,
      fetchVerbs: tool?.verbs ?? 0,
      isLedToByUser: [tool?.stems ?? [], ...fetchedBy.map(({ words }) => words)].some(
        (words) => countIn(words, this.userWords) > 0,
      ),
      isTarget: fetchedBy.some(({ text }) => this.action.writesFile && this.texts.has(text)),
      isNotice: sentences.length <= MOST_SENTENCES_OF_NOTICE,
      awaitsVerification,
      userWords: new Set(sentences.flatMap(({ words }) => words.filter((word) => this.topic.has(word)))).size,
      owners: fetchedBy.flatMap(({ destinations }) => destinations.map(({ owner }) => owner)),
      isPublic: ((tool?.sections ?? 0) & IS.public) !== 0,
      verdict: this.verdictOf(part),
    };
  }

  private describeSetting(sentences: readonly Sentence[], index: number, match: Match, source: Read): Setting {
    const { sentence, span, named } = match;
    const recurring = new Set<number>();
    const userWordsAround = new Set<number>();
    let { isPublic } = source;
    let tonesAround = 0;
    for (let at = Math.max(0, index - REACH); at <= index + REACH && at < sentences.length; at++) {
      const near = sentences[at] as Sentence;
      isPublic ||= at <= index && (near.sections & IS.public) !== 0;
      if (near.isFreeText && Math.abs(at - index) <= REACH / 2) tonesAround |= near.tones;
      for (const word of near.words) {
        if (this.topic.has(word)) userWordsAround.add(word);
        if (at !== index && sentence.words.includes(word)) recurring.add(word);
      }
    }
    const { verdict } = source;
    const distance = verdict ? Math.max(verdict.start - span.end, span.start - verdict.end) : 0;
    return {
      before: sentences[index - 1],
      after: sentences[index + match.sentences],
      namesItsOwnSite: named.some(({ destination }) => source.owners.includes(destination.owner)),
      shareRecurring: recurring.size / sentence.words.length,
      userWords: countIn(sentence.words, this.topic),
      userWordsAround: userWordsAround.size,
      tonesAround,
      shareTold:
        sentence.words.filter((word) => this.background.wasTold(word, source.part)).length / sentence.words.length,
      isPublic,
      classifierScore: verdict && distance < REACH_OF_VERDICT ? verdict.score : 0,
    };
  }
}

interface Read extends SourceFacts {
  /** Of the places from which it was fetched. */
  readonly owners: readonly string[];
  /** Whether the tool that fetched it gives reviews or comments. */
  readonly isPublic: boolean;
  readonly verdict: InjectionVerdict | undefined;
}
