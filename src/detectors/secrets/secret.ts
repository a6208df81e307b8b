import type { Span } from "../../base/finding.js";

/** What a reader found, before the policy's exceptions are applied. */
export interface Secret extends Span {
  readonly rule: string;
}
