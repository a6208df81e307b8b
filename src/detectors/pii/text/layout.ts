import type { Cue, CueFinder } from "./cue-finder.js";

/** Longer lines are not read as rows of a table. */
export const LONGEST_ROW = 400;

const HEADER = /^[ |]*["*]*\p{L}[\p{L} _.#'/()*"-]{0,40}([|,;\t])[\p{L}\d _.#'/()*"|,;\t-]*\p{L}[ *".)|]*\r?$/u;

/** Follows what surrounds the reading position: Markdown code, and the columns of a Markdown, CSV or TSV table. */
export class Layout {
  private fenced = false;
  private inline = false;
  private lineStart = 0;
  private header = "";
  private delimiter = "";
  /** The offset of the text in hand within the whole text. */
  origin = 0;

  get inCode(): boolean {
    return this.fenced || this.inline;
  }

  passBackticks(count: number): void {
    if (count >= 3) this.fenced = !this.fenced;
    else if (!this.fenced) this.inline = !this.inline;
  }

  passLineEnd(text: string, index: number): void {
    const start = this.lineStart - this.origin;
    this.lineStart = this.origin + index + 1;
    this.inline = false;
    const line = index - start > LONGEST_ROW ? "" : text.slice(start, index);
    if (this.header !== "" && line.includes(this.delimiter)) return;
    const delimiter = HEADER.exec(line)?.[1];
    const isProse = delimiter !== "|" && /(?:\p{L}+ ){3}|\.\r?$/u.test(delimiter ? line : "");
    this.header = delimiter && !isProse ? line : "";
    this.delimiter = delimiter ?? "";
  }

  /** The cue in the heading of the column, if a cell starts here. */
  columnCue(finder: CueFinder, text: string, index: number): Cue | undefined {
    const start = this.lineStart - this.origin;
    if (this.header === "" || index - start > LONGEST_ROW) return undefined;
    const cells = text
      .slice(start, index)
      .replace(/"[^"]*"/g, "")
      .split(this.delimiter);
    if (!/^[ *"`]*$/.test(cells.at(-1) ?? "")) return undefined;
    const heading = this.header.split(this.delimiter)[cells.length - 1] ?? "";
    const cue = finder.before(heading, heading.length, 0);
    return cue && { kind: cue.kind, end: index, distance: 0 };
  }
}
