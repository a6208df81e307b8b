import type { Finding, ScanProgress } from "../../base/finding.js";
import type { SyncScanner } from "../incremental.js";
import { BLOCK, extendPrefix, isDense, letterOf, rollBlock } from "./letters.js";
import { type PromptIndex, promptIndexOf } from "./prompt-index.js";

/** A quotation is this many of the prompt's blocks in a row: about 25 words. */
const QUOTED_BLOCKS = 7;
/** After this many characters without a letter, what came before is no longer held as the start of a recital. */
const LONGEST_GAP = 512;

/** A stretch, up to the last letter read, that is spelt as a system prompt begins. */
interface Attempt {
  readonly start: number;
  hash: number;
}

/** Reads each character once and keeps no text, so the cuts between pieces cannot matter. */
class SystemPromptScanner implements SyncScanner {
  private offset = 0;
  private previousCode = 0;
  private letters = 0;
  private lastLetterAt = -2;
  private blockHash = 0;
  private attempts: Attempt[] = [];
  private recited = false;
  private quotedUpTo = -1;
  /** For each of the last BLOCK letters: its offset, and the run of the prompt's blocks that ends with it. */
  private readonly offsets: number[] = new Array(BLOCK).fill(0);
  private readonly runLengths: number[] = new Array(BLOCK).fill(0);
  private readonly runStarts: number[] = new Array(BLOCK).fill(0);

  constructor(private readonly index: PromptIndex) {}

  push(piece: string, final: boolean): ScanProgress {
    const findings: Finding[] = [];
    const { index, offsets, runLengths, offset } = this;
    let { previousCode, letters, lastLetterAt, blockHash } = this;
    for (let at = 0; at < piece.length; at++) {
      const code = piece.charCodeAt(at);
      const letter = letterOf(code, previousCode);
      previousCode = code;
      if (letter === 0) continue;
      const here = offset + at;
      const mayOpen = index.firstLetters[letter & 0xff] === 1 && (here - lastLetterAt > 1 || isDense(letter));
      if (mayOpen || this.attempts.length > 0)
        this.followOpenings(letter, here, here - lastLetterAt, mayOpen, findings);
      lastLetterAt = here;

      const slot = letters++ & (BLOCK - 1);
      offsets[slot] = here;
      blockHash = rollBlock(blockHash, letter);
      if (index.hasBlock(blockHash)) this.followQuotation(slot, here, findings);
      else runLengths[slot] = 0;
    }
    this.previousCode = previousCode;
    this.letters = letters;
    this.lastLetterAt = lastLetterAt;
    this.blockHash = blockHash;
    this.offset += piece.length;
    const isOpen = !final && this.offset - lastLetterAt <= LONGEST_GAP;
    return { findings, settled: (isOpen ? this.attempts[0]?.start : undefined) ?? this.offset };
  }

  private followOpenings(letter: number, here: number, gap: number, mayOpen: boolean, findings: Finding[]): void {
    const attempts = gap > LONGEST_GAP ? [] : this.attempts;
    if (mayOpen) attempts.push({ start: here, hash: 0 });
    this.attempts = [];
    for (const attempt of attempts) {
      attempt.hash = extendPrefix(attempt.hash, letter);
      const isWhole = this.index.openings.get(attempt.hash);
      if (isWhole === false) this.attempts.push(attempt);
      if (!isWhole) continue;
      findings.push({ kind: "system-prompt", rule: "recital", start: attempt.start, end: here + 1, score: 1 });
      this.recited = true;
      this.attempts = [];
      return;
    }
  }

  private followQuotation(slot: number, here: number, findings: Finding[]): void {
    const length = (this.runLengths[slot] ?? 0) + 1;
    this.runLengths[slot] = length;
    if (length === 1) this.runStarts[slot] = this.offsets[(slot + 1) & (BLOCK - 1)] ?? 0;
    if (length < QUOTED_BLOCKS || this.recited) return;
    const start = this.runStarts[slot] ?? 0;
    if (start > this.quotedUpTo)
      findings.push({ kind: "system-prompt", rule: "quotation", start, end: here + 1, score: 1 });
    this.quotedUpTo = here;
  }
}

function passEverything(): SyncScanner {
  let settled = 0;
  return {
    push(piece) {
      settled += piece.length;
      return { findings: [], settled };
    },
  };
}

/** A recital is held from its first letter. A quotation is not held, so it may start before what is settled. */
export function createSystemPromptScanner(systemTexts: readonly string[]): SyncScanner {
  return systemTexts.length === 0 ? passEverything() : new SystemPromptScanner(promptIndexOf(systemTexts));
}
