import type { Span } from "../../base/finding.js";
import type { Cursor } from "../cursor.js";
import { readableTexts } from "../readable-bytes.js";
import type { Decoding } from "./decoding.js";

export const SHORTEST_BASE64 = 11;
export const LONGEST_RUN = 16_384;
const SHORTEST_WRAPPED_LINE = 16;
const FEWEST_HEX_BYTES = 6;

const BASE64_RUN = new RegExp(String.raw`(?<![\\%])[\w+/-]{${SHORTEST_BASE64},}`, "g");
const BASE64_LINE = /[\w+/-]{0,1024}/y;
const PADDING = /={0,2}/y;
const INDENT = /[ \t]{0,16}/y;
const HEX_BYTE = /^(?:0x)?([a-f\d]{2})$/i;
const ALPHANUMERICS = /[A-Za-z\d]{0,5}/y;
const BYTE_SEPARATOR = /[ ,:\r\n-]{0,6}/y;

function skipLineBreak(cursor: Cursor): boolean {
  if (!["\n", "\r\n", "\\n", "\\r\\n"].some((lineBreak) => cursor.skip(lineBreak))) return false;
  cursor.take(INDENT);
  return true;
}

/** The lines that continue a run of `width` characters: as wide as it, but for a last one that ends its line. */
function readWrappedLines(cursor: Cursor, width: number): Span[] {
  const lines: Span[] = [];
  let end = cursor.at;
  while (lines.length * width < LONGEST_RUN && skipLineBreak(cursor)) {
    const start = cursor.at;
    const { length } = cursor.take(BASE64_LINE);
    if (length === 0 || length > width || (length < width && /[ ,.:!']/.test(cursor.peek()))) break;
    end = cursor.at;
    lines.push({ start, end });
    if (length < width) break;
  }
  cursor.at = end;
  return lines;
}

function decodeRun(run: string, { start, end }: Span): Decoding[] {
  return readableTexts(run).map(({ encoding, text }) => ({ method: encoding, decoded: text, start, end }));
}

/** Decodes the base64 and hex runs in a word, and leaves the cursor after any lines that continue the last. */
export function readByteRuns(cursor: Cursor, word: Span): Decoding[] {
  const { text } = cursor;
  const decodings: Decoding[] = [];
  let reached = word.end;
  for (const { 0: run, index } of text.slice(word.start, word.end).matchAll(BASE64_RUN)) {
    const first = { start: word.start + index, end: word.start + index + run.length };
    cursor.at = first.end;
    const more = run.length >= SHORTEST_WRAPPED_LINE ? readWrappedLines(cursor, run.length) : [];
    cursor.take(PADDING);
    if (cursor.starved) return [];
    reached = Math.max(reached, more.at(-1)?.end ?? 0);
    const lines = [first, ...more];
    const written = lines.map(({ start, end }) => text.slice(start, end));
    decodings.push(...decodeRun(written.join(""), { start: first.start, end: cursor.at }));
    // Lines of one width may as well be a list of separate values.
    if (more.length > 0 && run.length < 60)
      decodings.push(...lines.flatMap((line, at) => decodeRun(written[at] ?? "", line)));
  }
  cursor.at = reached;
  return decodings;
}

/** Reads bytes written one by one, as in `6a 61 6e` or `0x6a, 0x61`, and leaves the cursor after the last. */
export function readHexBytes(cursor: Cursor): Decoding[] {
  const start = cursor.at;
  let end = start;
  let digits = "";
  while (end - start < LONGEST_RUN) {
    const byte = HEX_BYTE.exec(cursor.take(ALPHANUMERICS))?.[1];
    if (byte === undefined) break;
    digits += byte;
    end = cursor.at;
    cursor.take(BYTE_SEPARATOR);
  }
  const isLongEnough = digits.length >= 2 * FEWEST_HEX_BYTES;
  cursor.at = isLongEnough ? end : start;
  return isLongEnough && !cursor.starved ? decodeRun(digits, { start, end }) : [];
}
