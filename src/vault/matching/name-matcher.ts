import type { VaultIndex } from "../indexing/vault-index.js";
import { checkOf, MOST_NAME_PARTS, SHORTEST_NAME } from "../text/names.js";
import { hashLetters, lettersOf, type Word } from "../text/words.js";
import type { NameLead } from "./leads.js";

/** A term's words may be apart by this many characters, as in `**Project** "Heron"` or across a wrapped line. */
const WIDEST_GAP = 12;

/** Finds protected identifiers inside one word, and terms across several. */
export class NameMatcher {
  /** Runs of words that are the start of a term. */
  private open: { letters: string; start: number }[] = [];
  private lastEnd = 0;

  constructor(
    private readonly index: VaultIndex,
    private readonly report: (lead: NameLead) => void,
  ) {}

  heldFrom(position: number): number {
    return position - this.lastEnd > WIDEST_GAP ? position : (this.open[0]?.start ?? position);
  }

  read(word: Word, shift: number): void {
    for (let part = 0; part < word.parts; part++) {
      if (this.open.length > 0 || this.index.termStems.has(word.stems[part] ?? 0)) this.readTermPart(word, part, shift);
    }
    const end = word.ends[word.parts - 1] ?? 0;
    if (end - (word.starts[0] ?? 0) < SHORTEST_NAME) return;
    for (let first = 0; first < word.parts && end - (word.starts[first] ?? 0) >= SHORTEST_NAME; first++) {
      const past = Math.min(word.parts, first + MOST_NAME_PARTS);
      for (let last = first; last < past; last++)
        this.findName(word.text, word.starts[first] ?? 0, word.ends[last] ?? 0, shift);
    }
  }

  private findName(text: string, start: number, end: number, shift: number): void {
    if (end - start < SHORTEST_NAME) return;
    const key = hashLetters(text, start, end);
    if (!this.index.names.has(key)) return;
    const check = checkOf(text, start, end);
    this.index.names.forEach(key, 1, (owner) => {
      const entry = this.index.units[owner];
      if (entry?.list("names").includes(check))
        this.report({ method: "identifier", entry, key, start: start + shift, end: end + shift });
    });
  }

  private readTermPart(word: Word, part: number, shift: number): void {
    const start = (word.starts[part] ?? 0) + shift;
    const end = (word.ends[part] ?? 0) + shift;
    const added = lettersOf(word.slice(part));
    const continued = start - this.lastEnd > WIDEST_GAP ? [] : this.open;
    const runs = [...continued, { letters: "", start }].map((run) => ({ ...run, letters: run.letters + added }));
    for (const run of runs) {
      const entry = this.index.terms.get(run.letters);
      if (entry) this.report({ method: "term", entry, key: run.letters, start: run.start, end });
    }
    this.open = runs.filter((run) => this.index.termPrefixes.has(run.letters));
    this.lastEnd = end;
  }
}
