import type { Span } from "./finding.js";

export interface Edit extends Span {
  readonly text: string;
}

/** Applies edits that are in order and do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** Sorts spans and joins those that overlap. A joined span keeps the other fields of the first, or longest, one. */
export function mergeOverlaps<Item extends Span>(spans: readonly Item[]): Item[] {
  const merged: Item[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else if (span.end > last.end) merged[merged.length - 1] = { ...last, end: span.end };
  }
  return merged;
}
