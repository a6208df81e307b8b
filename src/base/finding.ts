export type FindingKind = "injection" | "pii" | "secret" | "vault" | "system-prompt" | "exfiltration" | "threat";

/** A range of UTF-16 units, end exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Where a detector found something. Never holds the text itself, so it is safe to log. */
export interface Finding extends Span {
  readonly kind: FindingKind;
  /** The PII type, the secret's format, the vault entry's id or the injection rule. */
  readonly rule: string;
  readonly score: number;
  /** Which layer found it, where a detector has several. */
  readonly method?: string;
  /** For the operator: the file and lines of a vault entry. */
  readonly location?: string;
}

export type InjectionLabel = "SAFE" | "SUSPICIOUS" | "INJECTION";

export interface ScanProgress {
  /** Findings not reported before, with offsets from the start of the whole text. */
  readonly findings: readonly Finding[];
  /** Text before this offset needs no further look. It never decreases, and is the text's length once final. */
  readonly settled: number;
}

/** Reads one text piece by piece. A whole text is a single final piece. */
export interface TextScanner {
  push(piece: string, final: boolean): ScanProgress | Promise<ScanProgress>;
}
