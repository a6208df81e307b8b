import type { Span } from "../base/finding.js";
import type { Disguise, Stage } from "./disguises.js";
import { matchAt } from "./match-at.js";
import { SpanList } from "./span-list.js";

/** The most that a disguise looks back. */
const CONTEXT = 8;

/** Where the first of a stage's disguises may start, or -1. */
export function firstLead({ lead, signs, isWide }: Stage, text: string): number {
  if (isWide && Buffer.byteLength(text) > text.length) return text.search(lead);
  for (const sign of signs) if (text.includes(sign)) return text.search(lead);
  return -1;
}

/** Undoes some disguises in a text that arrives in pieces. The output does not depend on where they were cut. */
export class FoldPass {
  /** The end of the input, which waits for more. */
  held = "";
  mayBeLiteral = false;
  /** The stretches whose length changed: where they are in the output, and where they were in the input. */
  private changes: { readonly output: SpanList; readonly input: SpanList } | undefined;
  private passed = "";
  private consumed = 0;

  constructor(
    private readonly stage: Stage,
    private readonly onMarkup: (inInput: Span, isPaired: boolean) => void,
  ) {}

  /** Passes over input that holds none of its disguises. */
  skip(plain: string): void {
    this.consumed += plain.length;
    this.passed = plain.length < CONTEXT ? this.passed + plain : plain;
  }

  push(piece: string, final: boolean): string {
    const { lead, disguises } = this.stage;
    const plainStart = this.held !== "" ? 0 : firstLead(this.stage, piece);
    if (plainStart < 0) {
      this.skip(piece);
      return piece;
    }
    const context = this.passed.slice(-CONTEXT);
    const whole = context + this.held + piece;
    const text = !final && (whole.charCodeAt(whole.length - 1) & 0xfc00) === 0xd800 ? whole.slice(0, -1) : whole;
    const origin = this.consumed - context.length;
    const output: string[] = [];
    let copied = context.length;
    const replace = (start: number, end: number, plain: string, { markup }: Disguise) => {
      output.push(text.slice(copied, start), plain);
      copied = end;
      this.note(origin + start, origin + end, plain.length);
      if (markup) this.onMarkup({ start: origin + start, end: origin + end }, markup === "pair");
    };
    const nextLead = (from: number) => matchAt(lead, text, from)?.index ?? text.length;
    let at = nextLead(copied + plainStart);
    for (; at < text.length; at = nextLead(Math.max(copied, at + 1))) {
      if (!final && disguises.some(({ unfinished }) => matchAt(unfinished, text, at))) break;
      for (const disguise of disguises) {
        const match = matchAt(disguise.shape, text, at);
        if (!match) continue;
        const end = at + match[0].length;
        this.mayBeLiteral ||= matchAt(disguise.mayBeLiteral, text, at) !== null;
        const mark = disguise.markup === "pair" ? (end - at - (match[1]?.length ?? 0)) / 2 : 0;
        if (mark > 0) replace(at, at + mark, "", disguise);
        replace(mark > 0 ? end - mark : at, end, disguise.plain(match), disguise);
        break;
      }
      if ((text.codePointAt(at) ?? 0) > 0xffff) at++;
    }
    this.consumed = origin + at;
    this.passed = text.slice(0, at);
    this.held = whole.slice(at);
    // Detectors read a flat string faster than a slice or a rope.
    if (output.length === 0 && at === whole.length && at === context.length + piece.length) return piece;
    output.push(text.slice(copied, at));
    return output.join("");
  }

  /** Where in the input the output's character at `offset` starts. */
  startOf(offset: number): number {
    const last = (this.changes?.output.countUpTo(offset) ?? 0) - 1;
    if (!this.changes || last < 0) return offset;
    const { output, input } = this.changes;
    return offset < output.endAt(last) ? input.startAt(last) : offset - output.endAt(last) + input.endAt(last);
  }

  /** Where in the input the output's character before `offset` ends. */
  endOf(offset: number): number {
    const last = (this.changes?.output.countUpTo(offset - 1) ?? 0) - 1;
    if (!this.changes || last < 0) return offset;
    return Math.max(0, offset - this.changes.output.endAt(last)) + this.changes.input.endAt(last);
  }

  private note(from: number, to: number, length: number): void {
    if (length === to - from) return;
    this.changes ??= { output: new SpanList(), input: new SpanList() };
    const { output, input } = this.changes;
    const last = output.length - 1;
    const start = last < 0 ? from : from - input.endAt(last) + output.endAt(last);
    output.add(start, start + length);
    input.add(from, to);
  }
}
