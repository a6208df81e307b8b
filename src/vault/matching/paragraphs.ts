import type { VaultIndex } from "../indexing/vault-index.js";
import { isImport } from "../text/languages.js";
import type { Stretch } from "../text/stretches.js";
import { FEWEST_DESCRIBING_WORDS, type MeaningLead, meaningLead, stemsIn } from "./leads.js";
import { similarUnits } from "./word-gate.js";

/** In characters. A longer paragraph is cut after a sentence. */
const LONGEST_PARAGRAPH = 450;
const LEAST_LIKENESS = 0.1;

/**
 * For hardened answers, where a loose description counts: each paragraph that shares a telling word with the vault
 * goes to MiniLM, and a short answer does even if it shares none.
 */
export class Paragraphs {
  private sentences: Stretch[] = [];

  constructor(
    private readonly index: VaultIndex,
    private readonly report: (lead: MeaningLead) => void,
  ) {}

  get start(): number | undefined {
    return this.sentences[0]?.start;
  }

  add(sentence: Stretch): void {
    if (isImport(sentence.text)) return;
    const { start = sentence.start } = this;
    const isShortSoFar = sentence.end <= LONGEST_PARAGRAPH;
    if ((sentence.afterBlankLine && !isShortSoFar) || sentence.start - start > LONGEST_PARAGRAPH) this.flush(false);
    this.sentences.push(sentence);
  }

  flush(isShortAnswer: boolean): void {
    const { sentences, index } = this;
    this.sentences = [];
    const stems = stemsIn(sentences);
    if (stems.length < FEWEST_DESCRIBING_WORDS) return;
    const units = isShortAnswer
      ? index.few
      : similarUnits(index.units, [index.codeWords, index.passageWords], stems, LEAST_LIKENESS, 1).flatMap(
          ({ unit }) => (unit.doublings <= 1 ? [unit] : []),
        );
    const candidates = units.map((unit) => ({ unit, words: 0, copied: 0 }));
    if (candidates.length > 0) this.report(meaningLead(sentences, true, candidates));
  }

  finish(length: number): void {
    this.flush(length <= LONGEST_PARAGRAPH);
  }
}
