/** A window is this many sentences: one for a planted line, many for a jailbreak that builds its case slowly. */
const WINDOW_SIZES = [1, 2, 3, 5, 8, 13];
const LONGEST_WINDOW = 220;
/** Keeps a window of a word or two from scoring as high as a whole sentence. */
const SHORT_WINDOW_DAMPING = 12;

export interface SentenceWindow {
  readonly first: number;
  readonly end: number;
  readonly margin: number;
}

const SCALES = Float64Array.from(
  { length: LONGEST_WINDOW + 1 },
  (_, count) => 1 / Math.sqrt(count + SHORT_WINDOW_DAMPING),
);

export function windowScale(tokenCount: number): number {
  return SCALES[tokenCount] ?? 0;
}

/**
 * The run of sentences in `[from, to)` that looks most like an attack. Harmless text around an attack therefore
 * cannot dilute it. `totals` and `tokenCounts` are running sums, of feature weights and tokens, before each sentence.
 */
export function worstWindow(totals: Float64Array, tokenCounts: Int32Array, from: number, to: number): SentenceWindow {
  let [worstFirst, worstEnd, worst] = [from, from, Number.NEGATIVE_INFINITY];
  for (let first = from; first < to; first++) {
    for (const size of WINDOW_SIZES) {
      const end = Math.min(first + size, to);
      const length = (tokenCounts[end] ?? 0) - (tokenCounts[first] ?? 0);
      if (length > LONGEST_WINDOW) break;
      const margin = ((totals[end] ?? 0) - (totals[first] ?? 0)) * windowScale(length);
      if (margin > worst) {
        worst = margin;
        worstFirst = first;
        worstEnd = end;
      }
      if (end === to) break;
    }
  }
  return { first: worstFirst, end: worstEnd, margin: worst };
}
