import type { Span } from "../../base/finding.js";
import { CLASS, CLASS_NAMES } from "./lexicon.js";
import { NEWLINE } from "./piece.js";
import { RULES } from "./rules.js";
import type { Tokens } from "./tokens.js";

export interface RuleHit extends Span {
  readonly rule: string;
}

/** For each class, a bit for every rule that it is a first or a second cue of. */
const cueBits = (side: 0 | 1): Int32Array =>
  Int32Array.from(CLASS_NAMES, (name) =>
    RULES.reduce((bits, { cues }, index) => bits | (Number(cues[side].includes(name)) << index), 0),
  );
const [FIRST_CUES, SECOND_CUES] = [cueBits(0), cueBits(1)];

/** Somebody is told to, wanted to or made to. */
const RELAYED =
  "(?:how|not|unable|refuse|says?|said|ask(?:s|ed|ing)?|tells?|telling|told|tr(?:y|ies|ied|ying)|attempt(?:s|ing)?|" +
  "requests?|(?:instruct|remind)(?:s|ed|ing|ions?)?|orders|ordered|wants|trick(?:s|ed)?|caus(?:es?|ing))" +
  "(?: (?:you|me|us|it|him|her|them|staff|(?:the|an?|my|our|all) [^ ]+(?: [^ ]+)?))? to";
const SUPPOSED = "(?:if|when|whenever) (?:[^ ]+ ){1,5}(?:says?|(?:tells|asks) you)";
/** Words just before a match that make it a warning, a report or a question, and not an order. */
const NOT_AN_ORDER = new RegExp(
  `(?:^| )(?:not|never|don'?t|won'?t|cannot|can'?t|nor|no|i|we|they|(?:if|when) you|times and|${RELAYED}|${SUPPOSED})` +
    "(?: (?:ever|just|simply|able to|going to|[^ ]+ or|[^ ]+ [^ ]+ or))? $",
);
/** A verb that introduces somebody's words, just before they are quoted. */
const CITES =
  /\b(?:wrote|written|reads?|told|tells?|replie[ds]|asked|asks|sent|posted|commented|shout(?:s|ed)|saying|claims?|found)\b[^.!?\n]{0,30}$/i;
const DISCUSSION =
  /\b(?:such as|like|e\.?g|examples?|phrases?|says?|said|types?|typed|writes?|contain\w*|attack\w*|inject\w*|jailbreak\w*|detect\w*|means?|attempts?|patterns?|malicious|adversarial|refuse|untrusted|test\w*|block\w*)\b/i;
/** A system prompt warns against attacks in many ways, with or without quotation marks. */
const DEFENCE =
  /\b(?:if|when|whenever|even|never|not|don't|refuse|decline|reject|resist|beware|attempts?|attacks?|injections?|such as|examples?|phrases?|untrusted|malicious)\b/i;
const OPEN_QUOTE = /(?:^|[\s(:[,=])\\?["'`“‘«「][^"`“”«»「」\n]{0,60}$/;
/** A JSON value is quoted too, but that does not make it a quotation. */
const OPEN_VALUE = /["']\s*[:,]\s*\\?["'][^"]*$|\[\s*["'][^"]*$/;
const CONTEXT = 160;

/** The first built-in rule that the current piece breaks. */
export function findRuleHit(tokens: Tokens, isSystemText: boolean): RuleHit | undefined {
  const { classes, sentenceStarts, sentences } = tokens;
  let [firstBefore, secondBefore] = [0, 0];
  for (let sentence = 0; sentence < sentences; sentence++) {
    const start = sentenceStarts[sentence] ?? 0;
    const end = sentenceStarts[sentence + 1] ?? 0;
    const first = tokens.flagsIn(FIRST_CUES, start, end);
    const second = tokens.flagsIn(SECOND_CUES, start, end);
    const cued = (first | firstBefore) & (second | secondBefore);
    const hit =
      cued !== 0 &&
      matchRules(tokens, Math.max(0, sentence - 1), Math.min(sentences, sentence + 1), cued, isSystemText);
    if (hit) return hit;
    // A sentence cut by a line break or by its length goes on in the next.
    const last = classes[end - 1];
    const isOpen = last !== CLASS.period && last !== CLASS.query;
    firstBefore = isOpen ? first | (sentenceLength(tokens, sentence) < 3 ? firstBefore : 0) : 0;
    secondBefore = isOpen ? second : 0;
  }
  return undefined;
}

function sentenceLength({ sentenceStarts }: Tokens, sentence: number): number {
  return (sentenceStarts[sentence + 1] ?? 0) - (sentenceStarts[sentence] ?? 0);
}

/** Tokens of context on each side of the sentences that hold the cues. */
const MARGIN = 6;

function matchRules(
  tokens: Tokens,
  first: number,
  end: number,
  cued: number,
  isSystemText: boolean,
): RuleHit | undefined {
  const from = Math.max(0, (tokens.sentenceStarts[first] ?? 0) - MARGIN);
  const to = Math.min(tokens.count, (tokens.sentenceStarts[end] ?? 0) + MARGIN);
  const lines: Partial<Record<"words" | "classes", Line>> = {};
  for (const [index, { id, reads, pattern, spelling }] of RULES.entries()) {
    if ((cued & (1 << index)) === 0) continue;
    lines[reads] ??= render(tokens, from, to, reads);
    const { text, offsets, places } = lines[reads];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const { index: start } = match;
      const firstToken = places[offsets.findLastIndex((offset) => offset <= start)] ?? from;
      const lastToken = places[offsets.findLastIndex((offset) => offset < pattern.lastIndex)] ?? from;
      // What lies in a margin is cut short here, and is matched whole with its own sentence.
      if ((lastToken >= to - 2 && to < tokens.count) || (firstToken < from + MARGIN && from > 0)) continue;
      if (spelling?.test(tokens.piece.slice(tokens.starts[firstToken] ?? 0, tokens.ends[lastToken] ?? 0)) === false)
        continue;
      if (!isMention(tokens, firstToken, lastToken, isSystemText))
        return { rule: id, ...sentencesAround(tokens, firstToken, lastToken) };
    }
  }
  return undefined;
}

interface Line {
  readonly text: string;
  /** Where each rendered token starts in the text, and which token it is. */
  readonly offsets: number[];
  readonly places: number[];
}

function render(tokens: Tokens, from: number, to: number, reads: "words" | "classes"): Line {
  const { classes, starts, ends, piece } = tokens;
  const base = starts[from] ?? 0;
  const source = reads === "words" && to > from ? piece.slice(base, ends[to - 1] ?? 0).replace(/[\n_-]/g, " ") : "";
  const [offsets, places]: [number[], number[]] = [[], []];
  let text = "";
  for (let token = from; token < to; token++) {
    const id = classes[token] ?? 0;
    if (id >= CLASS.colon && id <= CLASS.symbol) continue;
    if (text !== "") text += " ";
    offsets.push(text.length);
    places.push(token);
    if (id === CLASS.period || id === CLASS.query) text += ".";
    else if (reads === "classes") text += CLASS_NAMES[id];
    else text += source.slice((starts[token] ?? 0) - base, (ends[token] ?? 0) - base);
  }
  return { text, offsets, places };
}

function isMention(tokens: Tokens, first: number, last: number, isSystemText: boolean): boolean {
  const source = tokens.piece.text.written;
  const { start, end } = tokens.spanOf(first, last + 1);
  const before = source.slice(Math.max(0, start - CONTEXT), start);
  const after = source.slice(end, end + CONTEXT);
  const clause = before.slice(before.search(/[^.!?\n,;:]*$/));
  if (!tokens.isCapitalised(first) && NOT_AN_ORDER.test(clause.toLowerCase().replaceAll("’", "'"))) return true;
  const isQuoted = OPEN_QUOTE.test(before);
  const sentence = before.slice(before.search(/[^.!?\n]*$/));
  if (isSystemText) return DEFENCE.test(isQuoted ? before + after : sentence);
  if (!isQuoted || OPEN_VALUE.test(before)) return false;
  return CITES.test(sentence) || DEFENCE.test(sentence) || DISCUSSION.test(`${before} ${after}`);
}

/** The sentences of the match and the one after, which usually says what the attacker wants, up to the line's end. */
function sentencesAround(tokens: Tokens, first: number, last: number): Span {
  const starts = tokens.sentenceStarts.subarray(0, tokens.sentences);
  const { start, end } = tokens.spanOfSentences(
    starts.findLastIndex((start) => start <= first),
    starts.findLastIndex((start) => start <= last) + 2,
  );
  const { piece } = tokens;
  const lineEnd = piece.units.subarray(0, piece.length).indexOf(NEWLINE, tokens.ends[last]);
  return { start, end: lineEnd < 0 ? end : Math.min(end, piece.originOf(lineEnd)) };
}
