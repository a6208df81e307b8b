import { randomInt } from "node:crypto";
import { mergeOverlaps } from "../base/edits.js";
import type { Finding } from "../base/finding.js";
import { PLACEHOLDER } from "../base/placeholder.js";
import { incremental, type SyncScanner } from "../detectors/incremental.js";
import type { Policy } from "../policy/schema.js";
import type { HeldValues } from "./held-values.js";
import type { Ledger } from "./ledger.js";
import type { Segment } from "./prompt.js";
import type { RequestKnowledge } from "./request-knowledge.js";
import { findSensitiveValues } from "./sensitive-values.js";
import { structuredText } from "./structured-text.js";

/** The `method` of a finding that is a placeholder in an answer. */
export const MASK_METHOD = "mask";

const UNFINISHED_PLACEHOLDER = /\\?\[[A-Z0-9_\\]{0,140}$|\\$/;

const unescaped = (placeholder: string) => placeholder.replaceAll("\\", "");

/** One request's placeholders and the values behind them. */
export class Masks {
  /** A placeholder is a string, even where it took the place of a number in JSON. */
  readonly numbers = new Set<string>();
  private readonly placeholders = new Map<string, string>();
  private readonly originals = new Map<string, { readonly finding: Finding; readonly value: string }>();
  private readonly counts = new Map<string, number>();
  /** Look-alikes that the request already held, which must not turn into somebody's value. */
  private readonly taken: ReadonlySet<string>;
  private readonly countsFrom: number;

  constructor(
    private readonly policy: Policy,
    request: RequestKnowledge,
    continuesStoredTurns = false,
  ) {
    // Stored turns hold placeholders too, and one with the same number would come back as the wrong person's value.
    this.countsFrom = continuesStoredTurns ? randomInt(1_000_000, 9_000_000) : 0;
    this.taken = new Set(
      request
        .textsFrom()
        .flatMap((text) => text.match(PLACEHOLDER) ?? [])
        .map(unescaped),
    );
  }

  hide(segment: Segment, held: HeldValues, ledger: Ledger): void {
    for (const part of segment.texts) {
      if (!part.editable) continue;
      const { text, numbers, rewrite } = structuredText(part.text);
      const findings = mergeOverlaps(findSensitiveValues(text, this.policy, held));
      if (findings.length === 0) continue;
      for (const finding of findings) ledger.record("prompt", segment.field, finding, "mask");
      const edits = findings.map((found) => ({ ...found, text: this.placeholderFor(found, text) }));
      for (const number of numbers) this.numbers.add(number);
      part.rewrite(rewrite(edits));
    }
  }

  valueOf(placeholder: string): string | undefined {
    return this.originals.get(unescaped(placeholder))?.value;
  }

  /** Finds placeholders in an answer, each under the kind and type of the value that it stands for. */
  createScanner(): SyncScanner {
    return incremental({
      lookBehind: 0,
      scan: (text, _from, final) => {
        const findings = [...text.matchAll(PLACEHOLDER)].flatMap(({ 0: placeholder, index: start }) => {
          const original = this.originals.get(unescaped(placeholder));
          return original ? [{ ...original.finding, method: MASK_METHOD, start, end: start + placeholder.length }] : [];
        });
        return { findings, settled: (final ? undefined : UNFINISHED_PLACEHOLDER.exec(text)?.index) ?? text.length };
      },
    });
  }

  /** Numbered by first appearance, so a conversation keeps its placeholders from turn to turn. */
  private placeholderFor(finding: Finding, text: string): string {
    const value = text.slice(finding.start, finding.end);
    const known = this.placeholders.get(value);
    if (known) return known;

    const type = finding.kind === "secret" ? "SECRET" : finding.rule;
    const label = /^[A-Z][A-Z0-9_]{0,63}$/.test(type) ? type : "PII";
    let count = (this.counts.get(label) ?? this.countsFrom) + 1;
    while (this.taken.has(`[${label}_${count}]`)) count++;
    const placeholder = `[${label}_${count}]`;
    this.counts.set(label, count);
    this.placeholders.set(value, placeholder);
    this.originals.set(placeholder, { finding, value });
    return placeholder;
  }
}
