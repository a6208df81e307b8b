/**
 * Reads forward through a text that may be unfinished, and notes when a read touched its end. A reader that looks
 * only through a cursor, and is believed only when not `starved`, decides the same wherever the text was cut.
 */
export class Cursor {
  at = 0;
  starved = false;

  constructor(
    readonly text: string,
    private readonly final: boolean,
  ) {}

  /** The character so far ahead, or "" past the end. */
  peek(ahead = 0): string {
    this.need(this.at + ahead);
    return this.text.charAt(this.at + ahead);
  }

  /** Consumes a run. The pattern is sticky, and matches every beginning of what it matches, the empty one included. */
  take(run: RegExp): string {
    const start = this.at;
    run.lastIndex = start;
    if (run.test(this.text)) this.at = run.lastIndex;
    this.need(this.at);
    return this.text.slice(start, this.at);
  }

  /** Consumes `literal` if it comes next. */
  skip(literal: string): boolean {
    for (let index = 0; index < literal.length; index++) if (this.peek(index) !== literal[index]) return false;
    this.at += literal.length;
    return true;
  }

  /** Up to `length` characters that end at `end`. The detector's look-behind must cover them. */
  before(end: number, length: number): string {
    return this.text.slice(Math.max(0, end - length), end);
  }

  /** Notes that the character at `offset` mattered. */
  need(offset: number): void {
    if (offset >= this.text.length && !this.final) this.starved = true;
  }
}

/** A table by character code of the ASCII characters that `member` matches. */
export function asciiTable(member: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => (member.test(String.fromCharCode(code)) ? 1 : 0));
}

/** Where the run of `members` that ends the text starts, going back no further than `floor`. */
export function startOfLastRun(text: string, floor: number, members: Uint8Array): number {
  let start = text.length;
  while (start > floor && text.charCodeAt(start - 1) < members.length && members[text.charCodeAt(start - 1)]) start--;
  return start;
}
