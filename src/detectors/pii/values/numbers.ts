import { DIGIT, UPPER } from "../text/characters.js";
import type { Cue } from "../text/cue-finder.js";
import type { Match, Source } from "../text/source.js";
import { candidatesOf, type Run } from "./candidates.js";
import { judgeIdentifier } from "./identifiers.js";
import { judgeCard, judgeIban } from "./payment.js";
import { judgePhone } from "./phone.js";
import { cued } from "./value-cues.js";

const JUDGES = [judgePhone, judgeCard, judgeIban, judgeIdentifier];
const DECIMAL = /^\d+\.\d+$/;

/** The best reading of a run of groups: the highest score, and then the longest. */
export function judgeRun(source: Source, start: number, run: Run, cueOf: () => Cue | undefined): Match | undefined {
  if (run.digits < 3 || (run.ends.length === 1 && DECIMAL.test(source.text.slice(start, run.ends[0]))))
    return undefined;
  const cue = cueOf();
  // Only a cue right before it makes something of a short number.
  if (run.digits < 6 && (run.ends.at(-1) ?? 0) - start < 10 && !(cue?.distance === 0 && cue.kind !== "other"))
    return undefined;

  const before = source.char(start - 1);
  const isTail =
    (before === "-" && source.is(start - 2, UPPER | DIGIT)) ||
    (before === "," && source.is(start - 2, DIGIT) && !source.is(start - 5, DIGIT) && run.digits < 9);
  const surroundings = { source, cue, disowned: cued(cue, "other", 1) || isTail || before === "#" };
  let best: Match | undefined;
  for (const candidate of candidatesOf(source, start, run)) {
    for (const judge of JUDGES) {
      const found = judge(candidate, surroundings);
      if (
        found &&
        (best === undefined || found.score > best.score || (found.end > best.end && found.score === best.score))
      )
        best = found;
    }
  }
  return best;
}
