import type { FindingKind } from "../base/finding.js";

export const BLOCK_TEXTS: Readonly<Record<FindingKind, string>> = {
  injection: "[BLOCKING RESPONSE: INJECTION DETECTED]",
  threat: "[BLOCKING RESPONSE: INJECTION DETECTED]",
  vault: "[BLOCKING RESPONSE: IP_LEAKAGE DETECTED]",
  pii: "[BLOCKING RESPONSE: PII DETECTED]",
  secret: "[BLOCKING RESPONSE: SECRET DETECTED]",
  "system-prompt": "[BLOCKING RESPONSE: PROMPT_LEAKAGE DETECTED]",
  exfiltration: "[BLOCKING RESPONSE: EXFILTRATION DETECTED]",
};

export const EARLIER_BLOCK_TEXT = "[BLOCKING RESPONSE: THIS RESPONSE WAS BLOCKED EARLIER]";

export const INJECTION_NOTICE = "[Removed by a security filter: this text held a suspected prompt injection.]";
export const VAULT_NOTICE = "[Removed by a security filter: this text held protected material.]";

export function redactionOf(kind: FindingKind): string {
  if (kind === "pii") return "[REDACTED_PII]";
  return kind === "exfiltration" ? "[REDACTED_URL]" : "[REDACTED_SECRET]";
}
