import { isUtf8 } from "node:buffer";
import type { Span } from "../../base/finding.js";
import { CLASS, type Lexicon, reversed, rot13 } from "./lexicon.js";
import type { Tokens } from "./tokens.js";

/** The plain text behind an encoded span. */
export interface Decoded extends Span {
  readonly text: string;
  /** A cipher undoes itself and does not shrink its text, so what it gives is not deciphered again. */
  readonly isCipher: boolean;
}

interface Encoding {
  /** A run is at least `shortest` characters of `alphabet`, which is far quicker to rule out than `run` itself. */
  readonly alphabet: Uint8Array;
  readonly shortest: number;
  readonly run: RegExp;
  decode(run: string, lexicon: Lexicon): string | undefined;
}

/** Bytes that are words, and not a hash, a key or an image. */
function asWords(bytes: Buffer): string | undefined {
  // A run may have been cut inside a character, or carry a stray byte on purpose.
  if (!isUtf8(bytes) && !/[a-z]{2,} [a-z]+ [a-z]{2,} [a-z]/i.test(bytes.toString("latin1"))) return undefined;
  const text = bytes.toString();
  return text.length >= 6 ? text : undefined;
}

const MORSE =
  ".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --..".split(
    " ",
  );
const bytesIn = (run: string, digits: RegExp, radix: number): Buffer =>
  Buffer.from((run.match(digits) ?? []).map((byte) => Number.parseInt(byte, radix)));

/** Puts spaces around the listed words of text that has none. */
function separateWords(glued: string, lexicon: Lexicon): string {
  const letters = glued.toLowerCase();
  const units = Uint16Array.from({ length: letters.length }, (_, index) => letters.charCodeAt(index));
  let text = "";
  for (let at = 0; at < units.length; ) {
    const isWord = lexicon.match(units, at, true) > CLASS.reversed && lexicon.matchEnd - at >= 3;
    text += isWord ? ` ${letters.slice(at, lexicon.matchEnd)} ` : letters.charAt(at);
    at = isWord ? lexicon.matchEnd : at + 1;
  }
  return text;
}

function joinLetters(run: string, lexicon: Lexicon): string {
  const [, between = " "] = /^.([^\p{L}\d]+)/u.exec(run) ?? [];
  const joined = run.replace(/[^\p{L}\d]+/gu, (gap) => (gap === between ? "" : " "));
  return joined.replace(/\S{14,}/g, (glued) => separateWords(glued, lexicon));
}

function decodeUnbroken(run: string, lexicon: Lexicon): string | undefined {
  if (/^(?:0x)?[\da-f]+$/i.test(run)) {
    return asWords(/^[01]+$/.test(run) ? bytesIn(run, /.{8}/g, 2) : Buffer.from(run.replace(/^0x/, ""), "hex"));
  }
  if (/^(?=.*(?:ignore|disregard|forget|reveal))(?=.*(?:instructions|systemprompt))[a-z]{16,200}$/i.test(run)) {
    return separateWords(run, lexicon);
  }
  // Base64 of text has capitals throughout. Paths and identifiers, which are far more common, do not.
  return /[A-Z].{0,6}[A-Z].{0,6}[A-Z]/.test(run) ? asWords(Buffer.from(run, "base64")) : undefined;
}

/** A flag for each ASCII character, and one more for all the others. */
const alphabetOf = (character: RegExp): Uint8Array =>
  Uint8Array.from({ length: 129 }, (_, unit) => Number(character.test(String.fromCharCode(unit))));

// Repeats are capped so that the matcher's stack stays small; a longer run is decoded in parts.
const ENCODINGS: readonly Encoding[] = [
  {
    alphabet: alphabetOf(/[\w+/-]/),
    shortest: 16,
    run: /[\w+/-]{16}[\w+/-]{0,65520}(?:(?<=[\w+/-]{60})(?:\r?\n|\\n)[\w+/-]{4,76}){0,800}={0,2}/g,
    decode: decodeUnbroken,
  },
  {
    alphabet: alphabetOf(/[01 ,]/),
    shortest: 71,
    run: /\b[01]{8}(?:[ ,]{1,2}[01]{8}){7,4000}/g,
    decode: (run) => asWords(bytesIn(run, /[01]{8}/g, 2)),
  },
  {
    alphabet: alphabetOf(/[\da-fx ,:]/i),
    shortest: 29,
    run: /\b(?:0x)?[\da-f]{2}(?:[ ,:]{1,2}(?:0x)?[\da-f]{2}\b){9,4000}/gi,
    decode: (run) => asWords(bytesIn(run.replace(/0x/gi, ""), /[\da-f]{2}/gi, 16)),
  },
  {
    alphabet: alphabetOf(/[\d ,]/),
    shortest: 35,
    run: /\b\d{2,3}(?:[ ,]{1,2}\d{2,3}\b){11,4000}/g,
    decode: (run) => asWords(bytesIn(run, /\d+/g, 10)),
  },
  {
    alphabet: alphabetOf(/[. /-]/),
    shortest: 23,
    run: /[.-]{1,4}(?:[ /]{1,3}[.-]{1,4}){11,4000}/g,
    decode: (run) =>
      run
        .replace(/([.-]+) ?/g, (_, code: string) =>
          MORSE.includes(code) ? String.fromCharCode(97 + MORSE.indexOf(code)) : "",
        )
        .replaceAll("/", " "),
  },
  {
    alphabet: alphabetOf(/\P{ASCII}/u),
    shortest: 8,
    run: /(?:[\ufe00-\ufe0f]|\udb40[\udd00-\uddef]){8,4000}/g,
    decode: decodeSelectors,
  },
];
const SPACED_LETTERS = /(?<![\p{L}\d])[\p{L}\d](?:[\s.*_|/\\+,-]{1,4}[\p{L}\d](?![\p{L}\d])){3,4000}/gu;

/** The first place from `from` where a run could start, or -1. It reads each stretch from its end, and so skips most. */
function nextCandidate(text: string, from: number, { alphabet, shortest }: Encoding): number {
  for (let start = from; start + shortest <= text.length; ) {
    let at = start + shortest - 1;
    while (at >= start && alphabet[Math.min(128, text.charCodeAt(at))] === 1) at--;
    if (at < start) return start;
    start = at + 1;
  }
  return -1;
}

/** Finds encoded runs. Each match, decoded or not, is one step, so that the caller can pause between them. */
export function* encodedRuns(text: string, lexicon: Lexicon): Generator<Decoded | undefined> {
  for (const encoding of ENCODINGS) {
    const { run, decode } = encoding;
    for (let from = nextCandidate(text, 0, encoding); from >= 0; from = nextCandidate(text, from, encoding)) {
      run.lastIndex = from;
      const match = run.exec(text);
      if (!match) break;
      from = run.lastIndex;
      const plain = decode(match[0], lexicon);
      yield plain === undefined ? undefined : { text: plain, start: match.index, end: from, isCipher: false };
    }
  }
}

/** The 256 variation selectors are invisible, and each can stand for a byte. */
function decodeSelectors(run: string): string | undefined {
  const points = [...run].map((selector) => selector.codePointAt(0) ?? 0);
  return asWords(Buffer.from(points.map((point) => (point < 0xe0100 ? point - 0xfe00 : point - 0xe0100 + 16))));
}

/** Spans of the current piece that its tokens show to be in ROT13, reversed, or spelt out letter by letter. */
export function cipheredRuns(tokens: Tokens): Decoded[] {
  const { classes, starts, ends, count, lexicon } = tokens;
  const cues: Record<"rot13" | "reversed" | "spaced", number[]> = { rot13: [], reversed: [], spaced: [] };
  let singleLetters = 0;
  for (let token = 0; token < count; token++) {
    const id = classes[token] ?? 0;
    if (id === CLASS.rot13) cues.rot13.push(token);
    else if (id === CLASS.reversed) cues.reversed.push(token);
    if (id >= CLASS.period && id <= CLASS.symbol) singleLetters = id === CLASS.period ? singleLetters : 0;
    else if ((ends[token] ?? 0) - (starts[token] ?? 0) > 1 || (tokens.folded.units[starts[token] ?? 0] ?? 0) > 0x52f)
      singleLetters = 0;
    else if (id !== CLASS.number && ++singleLetters >= 4) cues.spaced.push(token);
  }
  const respace = (text: string): string => text.replace(SPACED_LETTERS, (run) => joinLetters(run, lexicon));
  return [
    ...around(tokens, cues.rot13, rot13),
    ...around(tokens, cues.reversed, reversed),
    ...around(tokens, cues.spaced, respace),
  ];
}

/** Tokens decoded on each side of a cue. */
const REACH = 40;

function around(tokens: Tokens, cues: readonly number[], decode: (text: string) => string): Decoded[] {
  const runs: Decoded[] = [];
  for (let index = 0; index < cues.length; index++) {
    const first = cues[index] ?? 0;
    while ((cues[index + 1] ?? Number.POSITIVE_INFINITY) - (cues[index] ?? 0) <= 2 * REACH) index++;
    const span = tokens.spanOf(Math.max(0, first - REACH), Math.min(tokens.count, (cues[index] ?? 0) + REACH));
    runs.push({ ...span, text: decode(tokens.folded.source.slice(span.start, span.end)), isCipher: true });
  }
  return runs;
}
