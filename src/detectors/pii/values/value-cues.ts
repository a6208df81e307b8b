import { type Cue, CueFinder } from "../text/cue-finder.js";
import type { Layout } from "../text/layout.js";
import { VALUE_PHRASES } from "../words/value-phrases.js";

const finder = new CueFinder(VALUE_PHRASES);
const FARTHEST = 5;

export function valueCue(text: string, start: number, layout: Layout): Cue | undefined {
  return layout.columnCue(finder, text, start) ?? finder.before(text, start, FARTHEST);
}

export function cued(cue: Cue | undefined, kind: string, within = FARTHEST): boolean {
  return cue !== undefined && cue.kind === kind && cue.distance <= within;
}
