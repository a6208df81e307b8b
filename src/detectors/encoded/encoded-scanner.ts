import type { Finding, ScanProgress } from "../../base/finding.js";
import { Cursor } from "../cursor.js";
import { incremental, type SyncScanner, type TailDetector } from "../incremental.js";
import { LONGEST_RUN, readByteRuns, readHexBytes, SHORTEST_BASE64 } from "./byte-encodings.js";
import type { Decoding } from "./decoding.js";
import { DISGUISED, readEscapes } from "./escapes.js";
import { readSpacedCharacters, SEPARATORS } from "./spaced-characters.js";
import { readSpelledAddress } from "./spelled-address.js";

type Find = (decoded: string) => readonly Finding[];

/** The plain text before an encoded value says what it is, as in "SSN: 1 2 3 …". */
const CONTEXT = 48;
/** A word longer than LONGEST_RUN is read in windows that share this much. */
const OVERLAP = 4096;
const LAYERS = 2;
const SHORTEST_VALUE = 6;
const MEDIA_DATA = /data:(?:image|font|audio|video)\/[\w.+-]+;base64,$/;

const WORD = 1;
const ESCAPE = 2;
const HEX = 4;
const SEPARATOR = 8;
const OPENS_SIGN = 16;
const CAPITAL_OR_DIGIT = 32;
const BACKSLASH = 92;
const SPACE = 32;

const CLASSES = new Uint8Array(0x10000);
for (const [first, last] of [
  [0, 0xff],
  [0x2000, 0x2060],
  [0xfeff, 0xff5a],
] as const) {
  for (let code: number = first; code <= last; code++) CLASSES[code] = classOf(String.fromCharCode(code));
}

function classOf(character: string): number {
  if (/[%&\\]/.test(character) || DISGUISED.test(character)) return WORD | ESCAPE;
  return (
    (/[\w.+/#;@~!$-]/.test(character) ? WORD : 0) |
    (/[a-f\d]/i.test(character) ? HEX : 0) |
    (SEPARATORS.includes(character) ? SEPARATOR : 0) |
    (/[aAdD@.[({<]/.test(character) ? OPENS_SIGN : 0) |
    (/[A-Z\d]/.test(character) ? CAPITAL_OR_DIGIT : 0)
  );
}

const classAt = (text: string, offset: number) => (offset < text.length ? (CLASSES[text.charCodeAt(offset)] ?? 0) : 0);

/** In JSON, these escapes end a word as the characters that they stand for would. */
const isBreakingEscape = (text: string, offset: number) =>
  text.charCodeAt(offset) === BACKSLASH && offset + 1 < text.length && 'nrt"\\'.includes(text.charAt(offset + 1));

/** Whether "at" or "dot" may follow, in which case the word that ends here may begin an address. */
function maySpellOn(text: string, end: number): boolean {
  const spaced = text.charCodeAt(end) === SPACE;
  const next = spaced ? end + 1 : end;
  if (next >= text.length) return true;
  if (!(classAt(text, next) & OPENS_SIGN)) return false;
  if (next + 1 === text.length) return true;
  return (classAt(text, next) & HEX ? "tToO" : " aAdD@.").includes(text.charAt(next + 1));
}

/** Walks the text word by word. Only a word with the outline of an encoding is handed to that encoding's reader. */
class EncodedDetector implements TailDetector {
  readonly lookBehind = CONTEXT;

  constructor(
    private readonly find: Find,
    private readonly layers: number,
  ) {}

  scan(text: string, from: number, final: boolean): ScanProgress {
    const findings: Finding[] = [];
    let start = from;
    while (start < text.length) {
      let end = start;
      let classes = 0;
      for (const stop = Math.min(text.length, start + LONGEST_RUN); end < stop; end++) {
        const found = classAt(text, end);
        if (!(found & WORD) || (found & ESCAPE && isBreakingEscape(text, end))) break;
        classes |= found;
      }
      if (end === start) {
        start += text.charCodeAt(start) === BACKSLASH ? 2 : 1;
        continue;
      }
      if (end === text.length && !final) break;
      const next = this.readWord(text, start, end, classes, final, findings);
      if (next === undefined) break;
      start = next;
    }
    return { findings, settled: start };
  }

  /** Returns where to go on from, or nothing if the word cannot be judged yet. */
  private readWord(
    text: string,
    start: number,
    end: number,
    classes: number,
    final: boolean,
    findings: Finding[],
  ): number | undefined {
    const length = end - start;
    const mayBeBytes = length >= SHORTEST_BASE64 && (classes & CAPITAL_OR_DIGIT || length >= 16);
    const mayBeEscaped = classes & ESCAPE && length >= SHORTEST_VALUE;
    const mayBeSpaced = classAt(text, start + 1) & SEPARATOR;
    const mayBeHex =
      classAt(text, start) & HEX &&
      (classAt(text, start + 1) & HEX ? length === 2 || text[start + 2] === "-" : text[start + 1] === "x");
    const mayBeSpelled = maySpellOn(text, end);
    if (!(mayBeBytes || mayBeEscaped || mayBeSpaced || mayBeHex || mayBeSpelled)) return end;

    const cursor = new Cursor(text, final);
    const decodings: Decoding[] = mayBeEscaped ? readEscapes(text, { start, end }) : [];
    let next = end;
    for (const read of [
      mayBeBytes && (() => readByteRuns(cursor, { start, end })),
      mayBeSpaced && readSpacedCharacters,
      mayBeHex && readHexBytes,
    ]) {
      if (!read) continue;
      cursor.at = start;
      decodings.push(...read(cursor));
      next = Math.max(next, cursor.at);
    }
    cursor.at = start;
    const [address] = mayBeSpelled ? readSpelledAddress(cursor) : [];
    if (cursor.starved) return undefined;

    const seen = new Set<string>();
    for (const decoding of address ? [...decodings, address] : decodings) {
      for (const finding of this.findHidden(cursor, decoding)) {
        const key = `${finding.rule} ${finding.end}`;
        if (!seen.has(key)) findings.push(finding);
        seen.add(key);
        if (decoding === address) next = Math.max(next, address.end);
      }
    }
    return length === LONGEST_RUN ? end - OVERLAP : next;
  }

  private findHidden(cursor: Cursor, { method, decoded, sources, start, end }: Decoding): Finding[] {
    if (decoded.length < SHORTEST_VALUE) return [];
    const context = cursor.before(start, CONTEXT).replace(/\\[nrt]/g, " \n") + (sources ? "" : " ");
    const text = context + decoded;
    const inner =
      this.layers > 1 ? new EncodedDetector(this.find, this.layers - 1).scan(text, context.length, true).findings : [];
    let plain: readonly Finding[] | undefined;
    return [...this.find(text), ...inner].flatMap((found) => {
      const first = found.start - context.length;
      const last = found.end - context.length - 1;
      if (last < 0) return [];
      // The coordinates in a drawing look like telephone numbers and addresses.
      if (!sources)
        return found.kind !== "secret" && MEDIA_DATA.test(context.trimEnd()) ? [] : [{ ...found, method, start, end }];
      const span = { start: sources[Math.max(0, first)]?.start ?? start, end: sources[last]?.end ?? end };
      plain ??= this.find(context + cursor.text.slice(start, end));
      const shift = start - context.length;
      const isInPlainSight = plain.some((seen) => seen.start + shift <= span.start && seen.end + shift >= span.end);
      return isInPlainSight ? [] : [{ ...found, method, ...span }];
    });
  }
}

/** Reports what `find` sees in the text once it is decoded, and does not see as it is written. */
export function createEncodedScanner(find: Find): SyncScanner {
  return incremental(new EncodedDetector(find, LAYERS));
}
