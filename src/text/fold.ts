import type { Edit } from "../base/edits.js";
import type { ScanProgress, Span } from "../base/finding.js";
import { ANY_LEAD, STAGES, type Stage } from "./disguises.js";
import { FoldPass, firstLead } from "./fold-pass.js";
import { SpanList } from "./span-list.js";

/** One search rules out every stage for a token. In a longer piece, a search for each is quicker. */
const SHORT_PIECE = 64;

/** A text with its disguises undone and its case kept, piece by piece, and the way back to what was written. */
export class Fold {
  /** What the last `push` added to the folded text. */
  piece = "";
  final = false;
  /**
   * Set from the first disguise that may be meant as written: to all the text so far, and then to each piece. A
   * detector to which that matters reads this as well.
   */
  literal: string | undefined;
  private written = "";
  /** Plain text that the passes have not been told of. */
  private skipped = "";
  private passes: readonly FoldPass[] = [];
  private isHolding = false;
  private isChanged = false;
  private lastSettled = -1;
  private lastWritten = 0;
  private readonly markup = new SpanList();
  private readonly boldMarks = new SpanList();

  constructor(private readonly audience: keyof typeof STAGES = "person") {}

  push(piece: string, final: boolean): this {
    this.piece = piece;
    this.final = final;
    if (this.literal !== undefined) this.literal = piece;
    if (this.isHolding || this.mayBeDisguised(piece)) this.runPasses();
    else this.skipped += piece;
    return this;
  }

  private mayBeDisguised(piece: string): boolean {
    if (piece.length <= SHORT_PIECE) return ANY_LEAD.test(piece);
    // Most texts never need the passes. Once there are some, they do this search themselves.
    if (this.passes.length > 0) return true;
    for (const stage of STAGES[this.audience]) if (firstLead(stage, piece) >= 0) return true;
    return false;
  }

  private runPasses(): void {
    if (this.passes.length === 0)
      this.passes = STAGES[this.audience].map((stage, depth) => this.createPass(stage, depth));
    if (this.literal === undefined) this.written += this.skipped + this.piece;
    this.isHolding = false;
    this.lastSettled = -1;
    for (const pass of this.passes) {
      pass.skip(this.skipped);
      const input = this.piece;
      this.piece = pass.push(input, this.final);
      this.isChanged ||= this.piece !== input;
      if (pass.mayBeLiteral) this.literal ??= this.written;
      this.isHolding ||= pass.held !== "";
    }
    this.skipped = "";
  }

  private createPass(stage: Stage, depth: number): FoldPass {
    return new FoldPass(stage, (span, isPaired) => {
      const { start, end } = this.spanOf(span, depth);
      (isPaired ? this.boldMarks : this.markup).add(start, end);
    });
  }

  get hasLookAlikes(): boolean {
    return this.passes.at(-1)?.mayBeLiteral === true;
  }

  /** Where the folded text's character at `offset` was written. */
  startOf(offset: number, depth = this.passes.length): number {
    let at = offset;
    for (let pass = depth - 1; pass >= 0; pass--) at = this.passes[pass]?.startOf(at) ?? at;
    return at;
  }

  /** Where a span of the folded text was written, without what was dropped on either side of it. */
  spanOf({ start, end }: Span, depth = this.passes.length): Span {
    let writtenEnd = end;
    for (let pass = depth - 1; pass >= 0; pass--) writtenEnd = this.passes[pass]?.endOf(writtenEnd) ?? writtenEnd;
    return { start: this.startOf(start, depth), end: writtenEnd };
  }

  /** Turns a scanner's offsets into those of the written text. */
  unfold(progress: ScanProgress): ScanProgress {
    if (!this.isChanged) return progress;
    const { findings, settled } = progress;
    // A token's scanners mostly settle at the same place.
    if (settled !== this.lastSettled) [this.lastSettled, this.lastWritten] = [settled, this.startOf(settled)];
    return {
      findings: findings.length === 0 ? findings : findings.map((found) => ({ ...found, ...this.spanOf(found) })),
      settled: this.lastWritten,
    };
  }

  /** Cuts an edit of the written text so that tags, colours and bold still end where they did. */
  aroundMarkup({ start, end, text }: Edit): Edit[] {
    const inside = (spans: SpanList) => {
      const found: Span[] = [];
      for (let at = spans.countUpTo(start - 1), last = spans.countUpTo(end - 1); at < last; at++)
        if (spans.endAt(at) <= end) found.push({ start: spans.startAt(at), end: spans.endAt(at) });
      return found;
    };
    const opensBold = this.boldMarks.countUpTo(start - 1) % 2 === 0;
    const whole = inside(this.boldMarks).length % 2 === 0 ? text : opensBold ? `**${text}` : `${text}**`;
    const kept = inside(this.markup);
    return [start, ...kept.map((span) => span.end)]
      .map((from, index) => ({ start: from, end: kept[index]?.start ?? end, text: index === 0 ? whole : "" }))
      .filter((part) => part.start < part.end || part.text !== "");
  }
}

export const foldText = (text: string): string => new Fold().push(text, true).piece;

/** A scanner of folded text. Alone it folds what it is given; several share one fold through `read`. */
export class FoldedScanner<Progress> {
  private own: Fold | undefined;

  constructor(readonly read: (fold: Fold) => Progress) {}

  push(piece: string, final: boolean): Progress {
    this.own ??= new Fold();
    return this.read(this.own.push(piece, final));
  }
}

export function readingFolded(scanner: { push(piece: string, final: boolean): ScanProgress }) {
  return new FoldedScanner((fold) => fold.unfold(scanner.push(fold.piece, fold.final)));
}
