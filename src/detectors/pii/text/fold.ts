import type { SyncScanner } from "../../incremental.js";

const INVISIBLE = "\\u00ad\\u061c\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2069\\ufeff";
const SPACES = "\\u00a0\\u2000-\\u200a\\u202f\\u205f\\u3000";
// Not the em dash, which more often parts words than joins them. The number reader accepts it between digits.
const DASHES = "\\u2010-\\u2013\\u2015\\u2212\\ufe58\\ufe63";
/** The zero of each script's digits, from Arabic to Myanmar. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0, 0x1040];
const DIGITS = ZEROS.map((zero) => `${String.fromCharCode(zero)}-${String.fromCharCode(zero + 9)}`).join("");
const ODD = `${INVISIBLE}${SPACES}${DASHES}${DIGITS}\\u2019\\uff01-\\uff5e`;

const MAY_FOLD = new RegExp(`[\\\\${ODD}\\ud800-\\udbff]`);
const FOLDED = new RegExp(
  `\\\\(?:u[\\da-fA-F]{4}|[nrtbf_@\\\\])|[${ODD}]|\\ud835[\\udc00-\\udfff]|\\udb40[\\udc00-\\udc7f]`,
  "g",
);
const UNFINISHED = /(?:\\(?:u[\da-fA-F]{0,3})?|[\ud800-\udbff])$/;
const IS_INVISIBLE = new RegExp(`^[${INVISIBLE}\\udb40]`);
const IS_DASH = new RegExp(`[${DASHES}]`);
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: " ", f: " " };

const plainCharacters = new Map<string, string>();

/** Remembers the forms of short ones, of which there are few. */
function plainForm(odd: string): string {
  const known = plainCharacters.get(odd);
  if (known !== undefined) return known;
  const plain = decode(odd);
  if (odd.length <= 2) plainCharacters.set(odd, plain);
  return plain;
}

function decode(odd: string): string {
  if (odd[0] === "\\") {
    if (odd.length === 2) return ESCAPES[odd.charAt(1)] ?? odd.charAt(1);
    const character = String.fromCharCode(Number.parseInt(odd.slice(2), 16));
    return character === "\\" ? character : foldText(character);
  }
  if (IS_INVISIBLE.test(odd)) return "";
  if (IS_DASH.test(odd)) return "-";
  if (odd === "\u2019") return "'";
  const code = odd.charCodeAt(0);
  const zero = ZEROS.find((candidate) => code >= candidate && code < candidate + 10);
  return zero === undefined ? odd.normalize("NFKC") : String(code - zero);
}

/** Resolves JSON and Markdown escapes, drops invisible characters, and makes digits, spaces and dashes ASCII. */
export function foldText(text: string): string {
  return text.replace(FOLDED, plainForm);
}

/** Feeds a scanner folded text, and turns its offsets back into those of the original. */
export class FoldingScanner implements SyncScanner {
  private unfinished = "";
  private foldedLength = 0;
  /** From each of these folded offsets on, the original is further along by the shift at the same index. */
  private readonly offsets: number[] = [];
  private readonly shifts: number[] = [];
  private passed = 0;
  private shift = 0;
  private totalShift = 0;

  constructor(private readonly scanner: SyncScanner) {}

  push(piece: string, final: boolean) {
    const folded = this.unfinished === "" && !MAY_FOLD.test(piece) ? piece : this.fold(this.unfinished + piece, final);
    this.foldedLength += folded.length;
    const progress = this.scanner.push(folded, final);
    if (this.totalShift === 0) return progress;

    const findings = progress.findings.map((found) => ({
      ...found,
      start: this.original(found.start),
      end: this.original(found.end),
    }));
    const settled = this.original(progress.settled);
    if (this.passed > 0) {
      this.offsets.splice(0, this.passed);
      this.shifts.splice(0, this.passed);
      this.passed = 0;
    }
    return { findings, settled };
  }

  private fold(text: string, final: boolean): string {
    const before = this.totalShift;
    let readTo = 0;
    const folded = text.replace(FOLDED, (odd, index: number) => {
      const plain = plainForm(odd);
      readTo = index + odd.length;
      if (plain.length !== odd.length) {
        this.totalShift += odd.length - plain.length;
        this.offsets.push(this.foldedLength + readTo - (this.totalShift - before));
        this.shifts.push(this.totalShift);
      }
      return plain;
    });
    this.unfinished = final ? "" : (UNFINISHED.exec(text.slice(Math.max(readTo, text.length - 5)))?.[0] ?? "");
    return folded.slice(0, folded.length - this.unfinished.length);
  }

  /** Offsets must be asked for in rising order. */
  private original(offset: number): number {
    while (this.passed < this.offsets.length && (this.offsets[this.passed] ?? 0) <= offset) {
      this.shift = this.shifts[this.passed++] ?? 0;
    }
    return offset + this.shift;
  }
}
