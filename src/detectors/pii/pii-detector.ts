import type { Finding } from "../../base/finding.js";
import type { PiiSettings } from "../../policy/sections/pii.js";
import { incremental, type SyncScanner } from "../incremental.js";
import { findAmounts } from "./amounts.js";
import { CERTAIN, keyOf, Ledger, OF_MACHINES, type PiiContext, wordsOfName } from "./ledger.js";
import { mergedScanner, withoutOverlaps } from "./merged-scanner.js";
import { NAME_SCORES } from "./names/names.js";
import { ownPatternDetector } from "./own-patterns.js";
import { Reader } from "./reader.js";
import { rulesOf } from "./rules.js";
import { FoldingScanner, foldText } from "./text/fold.js";

export { canonicalValue, numericDatePattern } from "./canonical-value.js";
export type { PiiContext };

/** Findings come in order, never overlap, and are the same however the text is cut into pieces. */
export function createPiiScanner(settings: PiiSettings, context?: PiiContext): SyncScanner {
  const rules = rulesOf(settings);
  const ledger = new Ledger(rules, context);
  const reader = incremental(new Reader(ledger, settings.allow_examples_in_code));
  const builtIn: SyncScanner = { push: (piece, final) => ledger.release(reader.push(piece, final).settled, final) };
  const own = rules.patterns.map((pattern) => incremental(ownPatternDetector(pattern, rules)));
  return new FoldingScanner(own.length === 0 ? builtIn : mergedScanner([builtIn, ...own]));
}

export function findPii(text: string, settings: PiiSettings, context?: PiiContext): readonly Finding[] {
  return createPiiScanner(settings, context).push(text, true).findings;
}

function everyTypeFrom(threshold: number): PiiSettings {
  return {
    enabled: true,
    threshold,
    action: "redact",
    types: {},
    patterns: [],
    allowed_values: [],
    allow_echo: "none",
    allow_examples_in_code: false,
  };
}

const IN_RECORDS = everyTypeFrom(NAME_SCORES.labelled);
const IN_FINGERPRINTS = everyTypeFrom(0.15);

/** A shorter value would be met by chance. */
const SHORTEST_RECORDED = 6;

/** Finds the PII in personal records (JSON, key-value lines, tables), whatever the policy. */
export function createRecordScanner(): SyncScanner {
  return createPiiScanner(IN_RECORDS);
}

/** For `PiiContext`: of what that scanner found, the words of the names, and the numbers by their keys. */
export function recordedIn(text: string, findings: readonly Finding[]) {
  const names = new Set<string>();
  const values = new Map<string, Finding>();
  for (const found of findings) {
    const value = foldText(text.slice(found.start, found.end));
    if (found.rule === "PERSON") for (const word of wordsOfName(value)) names.add(word);
    else if (found.score >= CERTAIN && found.rule !== "EMAIL_ADDRESS" && !OF_MACHINES.has(found.rule)) {
      const key = keyOf(value);
      if (key.length >= SHORTEST_RECORDED) values.set(key, found);
    }
  }
  return { names, values };
}

/** Every type, every name, and sums of money as `AMOUNT`. */
export function findPiiForFingerprint(text: string): readonly Finding[] {
  return withoutOverlaps([...findPii(text, IN_FINGERPRINTS), ...findAmounts(text)]);
}
