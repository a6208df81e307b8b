import type { Postings } from "../indexing/postings.js";
import type { Unit } from "../indexing/unit.js";
import type { Stretch } from "../text/stretches.js";
import { FEWEST_DESCRIBING_WORDS, type MeaningLead, meaningLead, stemsIn } from "./leads.js";
import type { Gates } from "./scoring.js";
import { isIn, similarUnits } from "./word-gate.js";

const LONGEST_WINDOW = 700;
/** A run outlasts this many characters that resemble nothing. */
const LONGEST_ASIDE = 160;

/** Gathers runs of sentences that resemble something protected, and passes the closer ones on to MiniLM. */
export class ProseWindows {
  private run: Stretch[] = [];
  /** The length of `run` at its last resembling sentence. */
  private resembling = 0;
  private best: { sentence: Stretch; words: number } | undefined;
  private watched: Stretch | undefined;
  private watchedStems = 0;
  private watchedResembles = false;

  constructor(
    private readonly units: readonly Unit[],
    private readonly postings: readonly Postings[],
    private readonly gates: Gates,
    private readonly report: (lead: MeaningLead) => void,
  ) {}

  /** Where holding starts, given the sentence that is still arriving. */
  heldFrom(current: Stretch): number | undefined {
    if (this.run[0]) return this.run[0].start;
    if (this.watched !== current) [this.watched, this.watchedStems, this.watchedResembles] = [current, 0, false];
    let hasNews = false;
    while (this.watchedStems < current.stems.length)
      hasNews = isIn(this.postings, current.stems[this.watchedStems++] ?? 0) || hasNews;
    if (hasNews) this.watchedResembles ||= this.likeness(current) > 0;
    return this.watchedResembles ? current.start : undefined;
  }

  add(sentence: Stretch): void {
    const words = this.likeness(sentence);
    if (words === 0 && this.run.length === 0) return;
    this.run.push(sentence);
    if (words > 0) this.resembling = this.run.length;
    if (words > (this.best?.words ?? 0)) this.best = { sentence, words };
    const aside = sentence.end - (this.run[this.resembling - 1]?.end ?? 0);
    if (aside > LONGEST_ASIDE || sentence.end - (this.run[0]?.start ?? 0) > LONGEST_WINDOW) this.flush();
  }

  flush(): void {
    if (!this.best) return;
    const window = this.run.slice(0, this.resembling);
    this.propose(window);
    if (window.length > 1) this.propose([this.best.sentence]);
    this.run = [];
    this.best = undefined;
  }

  private likeness(sentence: Stretch): number {
    return similarUnits(this.units, this.postings, sentence.stems, this.gates.sentence, 2)[0]?.words ?? 0;
  }

  private propose(sentences: readonly Stretch[]): void {
    const stems = stemsIn(sentences);
    if (stems.length < FEWEST_DESCRIBING_WORDS) return;
    const matches = similarUnits(this.units, this.postings, stems, this.gates.prose, 2);
    if (matches.length > 0)
      this.report(
        meaningLead(
          sentences,
          true,
          matches.map((match) => ({ ...match, copied: 0 })),
        ),
      );
  }
}
