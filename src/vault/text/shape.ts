import { AMBIGUOUS, BUILT_INS, KEYWORDS } from "./languages.js";
import { mix } from "./words.js";

const GRAM_TOKENS = 8;
const LAST_SLOT = GRAM_TOKENS - 1;
const NAME = 1;
const STRING = 2;

const step = (hash: number, code: number) => (Math.imul(hash, 31) + code) & 0x3fffffff;
const hashOf = (name: string) => [...name].reduce((hash, letter) => step(hash, letter.charCodeAt(0)), 0);
const KEPT = new Map([
  ...BUILT_INS.map((name) => [hashOf(name), "when called"] as const),
  ...KEYWORDS.filter((name) => !AMBIGUOUS.includes(name)).map((name) => [hashOf(name), "always"] as const),
]);

/** Turns nearly every other name away before the map is asked. */
const MAY_BE_KEPT = new Uint8Array(4096);
for (const hash of KEPT.keys()) MAY_BE_KEPT[hash & 4095] = 1;

/** Line numbers, diff signs and quotation marks, as tools and Markdown put them before code. */
const GUTTER = / *\d+(?:\t| ?[|→]| {2})|\d+:|[+>-]/y;
/** In Python `//` divides, so it opens a comment only after a line's start or end, or before two words. */
const WORDY_COMMENT = /\/\/+ ?[A-Za-z]+ (?!if |for |and |or |else )[A-Za-z]/y;

const tokens = new Int32Array(GRAM_TOKENS);
const names = new Int32Array(GRAM_TOKENS);
/** For a name, how many tokens ago it was last used. */
const distances = new Int32Array(GRAM_TOKENS);

/**
 * Hashes every run of eight tokens, without comments, layout, the content of strings, or names. A name is replaced
 * by the distance to its last use in the run (Baker's parameterized matching, 1993), so `a[i] + a[j]` keeps its
 * pattern under any renaming and still differs from `a[b] + c[d]`. Returns a hash of the whole shape.
 */
export function forEachShape(code: string, visit: (hash: number) => void): number {
  let whole = 0;
  let count = 0;
  let last = 0x0a;
  for (let at = skipGutter(code, 0); at < code.length; ) {
    const char = code.charCodeAt(at);
    if (char <= 0x20 || char === 0x3b || char === 0x7b || char === 0x7d || char === 0xa0) {
      if (char !== 0x20 && char !== 0x09) last = char;
      at = char === 0x0a ? skipGutter(code, at + 1) : at + 1;
      continue;
    }
    let token = char;
    let name = 0;
    if (isNameCharacter(char)) {
      token = 0;
      while (at < code.length && isNameCharacter(code.charCodeAt(at))) token = step(token, code.charCodeAt(at++));
      if (char > 0x39 || char === 0x24) {
        const kept = MAY_BE_KEPT[token & 4095] === 1 ? KEPT.get(token) : undefined;
        if (!kept || (kept === "when called" && code.charCodeAt(at) !== 0x28)) {
          name = token;
          token = NAME;
        }
      }
    } else {
      const afterComment = skipComment(code, at, last);
      if (afterComment > at) {
        at = afterComment;
        continue;
      }
      const afterString = char === 0x22 || char === 0x27 ? skipString(code, at) : at;
      if (afterString > at) token = STRING;
      at = Math.max(afterString, at + 1);
    }
    last = char;
    remember(count++, token, name);
    if (count < GRAM_TOKENS) continue;
    const hash = hashGram(count);
    whole = mix(whole ^ hash);
    visit(hash);
  }
  return whole;
}

function remember(index: number, token: number, name: number): void {
  let distance = 0;
  for (let back = 1; name !== 0 && distance === 0 && back < GRAM_TOKENS && back <= index; back++) {
    if (names[(index - back) & LAST_SLOT] === name) distance = back;
  }
  const slot = index & LAST_SLOT;
  tokens[slot] = token;
  names[slot] = name;
  distances[slot] = distance;
}

function hashGram(count: number): number {
  let hash = 0;
  for (let place = 0; place < GRAM_TOKENS; place++) {
    const slot = (count + place) & LAST_SLOT;
    const distance = distances[slot] ?? 0;
    hash = (Math.imul(hash, 0x01000193) + (tokens[slot] ?? 0) + (distance <= place ? distance << 16 : 0)) | 0;
  }
  return mix(hash);
}

function isNameCharacter(code: number): boolean {
  const letter = code | 0x20;
  return (
    (letter >= 0x61 && letter <= 0x7a) ||
    (code >= 0x30 && code <= 0x39) ||
    code === 0x5f ||
    code === 0x24 ||
    code > 0xbf
  );
}

function skipGutter(code: string, at: number): number {
  let first = at;
  while (code.charCodeAt(first) === 0x20) first++;
  if (code.charCodeAt(first) > 0x3e) return first;
  GUTTER.lastIndex = at;
  return GUTTER.test(code) ? GUTTER.lastIndex : at;
}

function skipComment(code: string, at: number, last: number): number {
  const char = code.charCodeAt(at);
  if (char === 0x23) return after(code, "\n", at) - 1;
  if (char === 0x22 || char === 0x27) {
    const triple = code.charCodeAt(at + 1) === char && code.charCodeAt(at + 2) === char;
    return triple ? after(code, code.slice(at, at + 3), at + 3) : at;
  }
  if (char !== 0x2f) return at;
  if (code.charCodeAt(at + 1) === 0x2a) return after(code, "*/", at + 2);
  if (code.charCodeAt(at + 1) !== 0x2f) return at;
  WORDY_COMMENT.lastIndex = at;
  return "\n;{},".includes(String.fromCharCode(last)) || WORDY_COMMENT.test(code) ? after(code, "\n", at) - 1 : at;
}

function after(code: string, closer: string, from: number): number {
  const found = code.indexOf(closer, from);
  return (found < 0 ? code.length : found) + closer.length;
}

/** A quote that is not closed on its line is an ordinary symbol, as in a Rust lifetime. */
function skipString(code: string, start: number): number {
  const quote = code.charCodeAt(start);
  if (code.charCodeAt(start - 1) === 0x5c) return start;
  for (let at = start + 1; at < code.length; at++) {
    const char = code.charCodeAt(at);
    if (char === quote) return at + 1;
    if (char === 0x0a) break;
    if (char === 0x5c) at++;
  }
  return start;
}
