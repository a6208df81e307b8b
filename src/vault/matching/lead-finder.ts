import type { Unit } from "../indexing/unit.js";
import type { VaultIndex } from "../indexing/vault-index.js";
import { CodeSplitter, textOf } from "../text/code-splitter.js";
import { Reader, type ReaderSink, type Stretch } from "../text/reader.js";
import { forEachShape } from "../text/shape.js";
import { Phrases, type Word } from "../text/words.js";
import { CopyTally } from "./copy-tally.js";
import type { Candidate, CopyLead, Lead } from "./leads.js";
import { NameMatcher } from "./name-matcher.js";
import { meaningLead, ProseWindows, stemsIn } from "./prose-windows.js";
import { copyScore, type Gates, gatesFor, MOST_FOR_A_DESCRIPTION, PHRASES, SHAPES } from "./scoring.js";
import { similarUnits } from "./word-gate.js";

/** Text stays held for this many characters after a protected phrase, and for no more than the bound in all. */
const HOLD_AFTER_PHRASE = 60;
const LONGEST_PHRASE_HOLD = 2000;
/** A hardened text this short is compared with all of a vault this small, whether or not they share a word. */
const SHORT_TEXT = 450;
const SMALL_VAULT = 256;
const FEWEST_WORDS = 6;
const FEWEST_SHAPES = 8;

/** Runs the layers that need no model over one text, in a single pass. Its leads do not depend on the chunking. */
export class LeadFinder implements ReaderSink {
  private leads: Lead[] = [];
  private readonly reader = new Reader(this);
  private readonly code = new CodeSplitter((lines) => this.readPiece(lines));
  private readonly phrases = new Phrases();
  private readonly gates: Gates;
  private readonly names: NameMatcher;
  private readonly prose: ProseWindows;
  private readonly shapeTally: CopyTally;
  private readonly phraseTally: CopyTally;
  private phrasesFrom = 0;
  private lastPhrase = Number.NEGATIVE_INFINITY;
  /** Every sentence so far, while the text may yet turn out to be a short one. */
  private sentences: Stretch[] | undefined;

  constructor(
    private readonly index: VaultIndex,
    private readonly threshold: number,
    hardened: boolean,
  ) {
    const { units, passageWords, codeWords } = index;
    const report = (lead: Lead) => this.leads.push(lead);
    this.gates = gatesFor(threshold, index.doublings);
    this.names = new NameMatcher(index, report);
    const proseWords = threshold > MOST_FOR_A_DESCRIPTION ? [passageWords] : [passageWords, codeWords];
    this.prose = new ProseWindows(units, proseWords, this.gates, report);
    this.shapeTally = new CopyTally(units, index.shapes, SHAPES);
    this.phraseTally = new CopyTally(units, index.phrases, PHRASES);
    if ((hardened || threshold <= 0.5) && units.length <= SMALL_VAULT) this.sentences = [];
  }

  read(piece: string, final: boolean): readonly Lead[] {
    this.reader.read(piece, final);
    if (final) this.finish();
    const { leads } = this;
    if (leads.length > 0) this.leads = [];
    return leads;
  }

  /** Text from here on could still turn out to be part of a leak. */
  get heldFrom(): number {
    const { current, consumed } = this.reader;
    let from = Math.min(
      this.names.heldFrom(consumed),
      this.code.start ?? consumed,
      this.prose.heldFrom(current) ?? consumed,
    );
    if (current.isCode || !current.opensAsProse) from = Math.min(from, current.start);
    if (this.phraseTally.hasNews || consumed - this.lastPhrase <= HOLD_AFTER_PHRASE) {
      from = Math.min(from, Math.max(this.phrasesFrom, consumed - LONGEST_PHRASE_HOLD));
    }
    return from;
  }

  word(word: Word, shift: number): void {
    this.names.read(word, shift);
    for (let part = 0; part < word.parts; part++) {
      if (word.isNumber(part)) continue;
      const phrase = this.phrases.next(word.stems[part] ?? 0);
      if (!this.index.phrases.has(phrase)) continue;
      const { start } = this.reader.current;
      const end = (word.ends[part] ?? 0) + shift;
      if (!this.phraseTally.hasNews && end - this.lastPhrase > HOLD_AFTER_PHRASE) this.phrasesFrom = start;
      this.lastPhrase = end;
      this.phraseTally.add(phrase, start, end);
    }
  }

  stretch(stretch: Stretch): void {
    const continuesCode =
      this.code.start !== undefined && (stretch.indent !== 0 || stretch.isCommentOrDecorator || stretch.words < 3);
    if (stretch.isCode || continuesCode) this.code.add(stretch);
    else this.code.flush();
    if (stretch.end > SHORT_TEXT) this.sentences = undefined;
    // A sentence full of brackets reads as code, and a docstring as prose, so neither check excludes the other.
    if (!stretch.fenced && stretch.words >= 2 * stretch.marks) {
      this.prose.add(stretch);
      this.sentences?.push(stretch);
    } else if (stretch.fenced) this.prose.flush();
    if (this.code.start === undefined && this.phraseTally.hasNews)
      this.reportCopies(this.phraseTally.takeNews(this.gates.copied));
  }

  codeEnds(): void {
    this.code.flush();
  }

  private finish(): void {
    this.code.flush();
    this.prose.flush();
    this.reportCopies(this.phraseTally.takeNews(this.gates.copied));
    if (this.sentences && stemsIn(this.sentences).length >= FEWEST_WORDS) {
      const everything = this.index.units
        .filter((unit) => unit.hasMeaning)
        .map((unit) => ({ unit, words: 0, copied: 0 }));
      if (everything.length > 0) this.leads.push(meaningLead(this.sentences, true, everything));
    }
  }

  private readPiece(lines: readonly Stretch[]): void {
    const { units, shapes, codeWords, passageWords } = this.index;
    const [start, end] = [lines[0]?.start ?? 0, lines.at(-1)?.end ?? 0];
    let shapeCount = 0;
    const whole = forEachShape(textOf(lines), (hash) => {
      shapeCount++;
      if (shapes.has(hash)) this.shapeTally.add(hash, start, end);
    });
    const copies = [...this.shapeTally.takeNews(this.gates.copied), ...this.phraseTally.takeNews(this.gates.copied)];
    this.index.wholeShapes.forEach(whole, 1, (owner) => {
      const entry = units[owner];
      if (entry) copies.push({ method: "shape", entry, hashes: [whole], worth: 1, start, end });
    });
    this.reportCopies(copies);
    if (shapeCount < FEWEST_SHAPES) return;

    const matches = similarUnits(units, [codeWords, passageWords], stemsIn(lines), this.gates.code, 1);
    if (matches.length + copies.length === 0) return;
    const candidates = new Map<Unit, Candidate>(matches.map((match) => [match.unit, { ...match, copied: 0 }]));
    for (const copy of copies) {
      const { words = 0, copied = 0 } = candidates.get(copy.entry) ?? {};
      if (copy.entry.hasMeaning)
        candidates.set(copy.entry, { unit: copy.entry, words, copied: Math.max(copied, shareOf(copy)) });
    }
    if (candidates.size > 0) this.leads.push(meaningLead(lines, false, [...candidates.values()]));
  }

  private reportCopies(copies: readonly CopyLead[]): void {
    const strong = copies.filter((copy) => copyScore(shareOf(copy)) >= this.threshold);
    for (const copy of strong.sort((a, b) => shareOf(b) - shareOf(a))) this.leads.push(copy);
  }
}

export function shareOf({ hashes, worth }: CopyLead): number {
  return Math.min(1, hashes.length * worth);
}
