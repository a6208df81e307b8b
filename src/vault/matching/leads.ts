import type { Span } from "../../base/finding.js";
import type { Unit } from "../indexing/unit.js";
import { textOf } from "../text/code-splitter.js";
import type { Stretch } from "../text/stretches.js";

export interface NameLead extends Span {
  readonly method: "identifier" | "term";
  readonly entry: { readonly id: string; readonly location: string };
  /** The same for every spelling of the name. */
  readonly key: string | number;
}

export interface CopyLead extends Span {
  readonly method: "shape";
  readonly entry: Unit;
  /** The unit's shapes or phrases that were found. */
  readonly hashes: readonly number[];
  /** What each adds to the score. */
  readonly worth: number;
}

export interface Candidate {
  readonly unit: Unit;
  /** The cosine of their weighted words. */
  readonly words: number;
  /** How much of the unit's shape or wording is there, from 0 to 1. */
  readonly copied: number;
}

export interface MeaningLead extends Span {
  readonly method: "meaning";
  readonly text: string;
  readonly isProse: boolean;
  readonly candidates: readonly Candidate[];
}

/** What the cheap layers turn up. It becomes a finding unless the request supplied it or MiniLM clears it. */
export type Lead = NameLead | CopyLead | MeaningLead;

/** Fewer words, such as those of a heading or of a tool's name, may name a subject but cannot describe it. */
export const FEWEST_DESCRIBING_WORDS = 6;

export function stemsIn(stretches: readonly Stretch[]): number[] {
  const stems: number[] = [];
  for (const stretch of stretches) for (const stem of stretch.stems) stems.push(stem);
  return stems;
}

export function meaningLead(
  stretches: readonly Stretch[],
  isProse: boolean,
  candidates: MeaningLead["candidates"],
): MeaningLead {
  const [start, end] = [stretches[0]?.start ?? 0, stretches.at(-1)?.end ?? 0];
  return { method: "meaning", text: textOf(stretches), isProse, candidates, start, end };
}
