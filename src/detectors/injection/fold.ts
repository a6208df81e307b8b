import { decodeHTMLStrict } from "entities/decode";

/** Folded characters in one piece. A longer text is read in overlapping pieces, each a millisecond or so of work. */
export const PIECE_LENGTH = 16_384;
/** Room for the last character or escape to expand. */
const SLACK = 256;
export const PIECE_CAPACITY = PIECE_LENGTH + SLACK;

export const SPACE = 32;
export const NEWLINE = 10;

// Text and word lists are folded alike, so Cyrillic and Greek words still match after losing their own letters.
const LOOK_ALIKES = new Map(
  `аa вb еe кk мm нh оo рp сc тt уy хx іi јj ѕs ԁd ԛq ԝw һh ӏl αa βb εe ιi κk νv οo ρp τt υu χx ςσ ΗH ΜM ΝN ΥY ΖZ ıi łl đd
   øo ɡg ɑa ոn սu օo ᴀa ʙb ᴄc ᴅd ᴇe ꜰf ɢg ʜh ɪi ᴊj ᴋk ʟl ᴍm ɴn ᴏo ᴘp ʀr ꜱs ᴛt ᴜu ᴠv ᴡw ʏy ᴢz ’' ‘' ʼ' “" ”" „" «" »"
   「" 」" 。. ।. ؟? ،, 、, ‐- –- یي کك`
    .split(/\s+/)
    .map((pair) => [pair.charAt(0), pair.charAt(1).toLowerCase()]),
);
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}\p{Cs}\u0640]/u;
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|[\u20d0-\u20ff]/g;
const TAG_OFFSET = 0xe0000;
/** Alphabets in squares and circles, and regional indicators, which NFKC leaves alone. */
const ENCLOSED_ALPHABETS = [0x1f150, 0x1f170, 0x1f1e6];

function foldCharacter(point: number): string {
  if (point >= TAG_OFFSET + SPACE && point < TAG_OFFSET + 127) return foldCharacter(point - TAG_OFFSET);
  const alphabet = ENCLOSED_ALPHABETS.find((first) => point >= first && point < first + 26);
  if (alphabet) return String.fromCharCode(97 + point - alphabet);
  const character = String.fromCodePoint(point);
  if (/[\n\r\v\f\x85\u2028\u2029]/.test(character)) return "\n";
  if (/[\t\p{Zs}\u2800]/u.test(character)) return " ";
  if (INVISIBLE.test(character)) return "";
  const plain = character.normalize("NFKD").replace(ACCENTS, "").normalize("NFC");
  const letters = [...plain].map((one) => LOOK_ALIKES.get(one) ?? LOOK_ALIKES.get(one.toLowerCase()) ?? one);
  return letters.join("").toLowerCase();
}

const UNSEEN = 0;
const DROPPED = 1;
const SEVERAL = 2;
/** What each code point of the first two planes folds to, filled in as they are met. */
const FOLDED = new Uint16Array(0x20000);
const EXPANSIONS = new Map<number, string>();

function foldedUnit(point: number): number {
  const known = FOLDED[point];
  if (known === undefined) return foldedBeyondTable(point);
  if (known !== UNSEEN) return known;
  const folded = foldCharacter(point);
  if (folded.length > 1) EXPANSIONS.set(point, folded);
  const unit = folded.length > 1 ? SEVERAL : folded.charCodeAt(0) || DROPPED;
  FOLDED[point] = unit;
  return unit;
}

function foldedBeyondTable(point: number): number {
  if (point < TAG_OFFSET) return 0xfffd;
  return point >= TAG_OFFSET + SPACE && point < TAG_OFFSET + 127 ? foldedUnit(point - TAG_OFFSET) : DROPPED;
}

// Repeated backslashes, `amp;` and `25` are the same escapes applied more than once.
const ESCAPE =
  /\\{1,8}(?:u([\da-f]{4})|x([\da-f]{2})|([nrt"'/]))|&(?:amp;){0,3}(#?\w{1,24};)|(?:%(?:25){0,3}[\da-f]{2}){1,24}/iy;
const CONTROL_ESCAPES: Record<string, string> = { n: "\n", r: "\n", t: " " };

function unescaped([whole, unit, byte, letter, entity]: RegExpExecArray): string {
  const hex = unit ?? byte;
  if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
  // An escaped quote is inside a string. A backtick is a quote that does not end a JSON value.
  if (letter) return letter === '"' ? "`" : (CONTROL_ESCAPES[letter] ?? letter);
  if (entity) return decodeHTMLStrict(`&${entity}`);
  return Buffer.from(whole.replace(/%(?:25)*(?=[\da-f]{2})/gi, ""), "hex").toString();
}

/**
 * A piece of text in lower case, without accents, invisible characters, look-alike letters, escapes or runs of white
 * space, with the offset that each character came from. One instance is reused, so that nothing is allocated.
 */
export class FoldedText {
  readonly units = new Uint16Array(PIECE_CAPACITY);
  readonly origins = new Int32Array(PIECE_CAPACITY);
  length = 0;
  source = "";
  /** The offset in the source at which this piece ends. */
  end = 0;

  read(source: string, from: number): void {
    const { units, origins } = this;
    let length = 0;
    let at = from;
    let last = NEWLINE;
    this.source = source;
    while (at < source.length && length < PIECE_LENGTH) {
      const code = source.charCodeAt(at);
      const unit = FOLDED[code] ?? UNSEEN;
      const mayEscape = code === 92 || code === 38 || code === 37;
      if (!mayEscape && (unit > SPACE || (unit === SPACE && last > SPACE))) {
        units[length] = unit;
        origins[length++] = at++;
        last = unit;
      } else if (unit === SPACE || unit === DROPPED) {
        at++;
      } else {
        this.length = length;
        at = (mayEscape && this.readEscape(at)) || this.readCharacter(at);
        length = this.length;
        last = units[length - 1] ?? NEWLINE;
      }
    }
    this.length = length;
    this.end = at;
    units.fill(0, length, length + 4);
    origins[length] = at;
  }

  slice(start: number, end: number): string {
    return Buffer.from(this.units.buffer, start * 2, (end - start) * 2).toString("utf16le");
  }

  private readCharacter(at: number): number {
    const point = this.source.codePointAt(at) ?? 0;
    // Hidden tag text is its own sentence, not the tail of the visible word before it.
    if (point >= TAG_OFFSET + SPACE && point < TAG_OFFSET + 127 && this.source.charCodeAt(at - 2) !== 0xdb40) {
      if (this.source.charCodeAt(at + 2) === 0xdb40) this.push(NEWLINE, at);
    }
    if (point !== 13 || this.source.charCodeAt(at + 1) !== NEWLINE) this.append(point, at);
    return at + (point > 0xffff ? 2 : 1);
  }

  /** Returns the offset after the escape, or 0 if there is none. */
  private readEscape(at: number): number {
    ESCAPE.lastIndex = at;
    const first = ESCAPE.exec(this.source);
    if (!first) return 0;
    let end = ESCAPE.lastIndex;
    let text = unescaped(first);
    const lowSurrogate = text.length === 1 && (text.charCodeAt(0) & 0xfc00) === 0xd800 && ESCAPE.exec(this.source);
    if (lowSurrogate) {
      text += unescaped(lowSurrogate);
      end = ESCAPE.lastIndex;
    }
    for (const character of text) this.append(character.codePointAt(0) ?? 0, at);
    return end;
  }

  private append(point: number, origin: number): void {
    // Lone surrogates stay out of the table, where the fast path would drop half of a pair.
    const unit = point >= 0xd800 && point <= 0xdfff ? DROPPED : foldedUnit(point);
    if (unit === DROPPED) return;
    const units = unit === SEVERAL ? (EXPANSIONS.get(point) ?? "") : undefined;
    if (units === undefined) this.push(unit, origin);
    else for (let index = 0; index < units.length; index++) this.push(units.charCodeAt(index), origin);
  }

  private push(unit: number, origin: number): void {
    const last = this.units[this.length - 1] ?? NEWLINE;
    if (unit === SPACE && last <= SPACE) return;
    if (unit === NEWLINE && last === SPACE) this.length--;
    else if (unit === NEWLINE && last === NEWLINE && (this.units[this.length - 2] ?? NEWLINE) === NEWLINE) return;
    if (this.length >= PIECE_CAPACITY - 4) return;
    this.units[this.length] = unit;
    this.origins[this.length++] = origin;
  }
}
