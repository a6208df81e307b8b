import { RE2JS } from "re2js";
import type { SecretSettings } from "../../policy/sections/secrets.js";
import type { Reading, Secret } from "./secret.js";

export interface PolicyPattern {
  readonly id: string;
  readonly expression: RE2JS;
  /** What a match cannot cross, and so how much of a stream has to be held for it. */
  readonly unit: "word" | "line" | "text";
}

const CROSSES_LINES = /\\n|\n|\(\?\w*s/;
const MAY_CROSS_WORDS = /[\s^$]|(?<!\\)\.|\\\\|\\[sSWDpPxtrfvAzQC0-7]|\[:/;

export function compilePatterns(patterns: SecretSettings["patterns"]): PolicyPattern[] {
  return patterns.map(({ id, pattern }) => ({
    id,
    expression: RE2JS.compile(pattern),
    unit: CROSSES_LINES.test(pattern) ? "text" : MAY_CROSS_WORDS.test(pattern) ? "line" : "word",
  }));
}

function endOfLastUnit(text: string, from: number, unit: PolicyPattern["unit"]): number {
  if (unit === "text") return from;
  return Math.max(from, text.lastIndexOf("\n") + 1, unit === "word" ? text.lastIndexOf(" ") + 1 : 0);
}

/** Matches a policy's own patterns in the whole units from `from` on. */
export function readPolicyPatterns(
  patterns: readonly PolicyPattern[],
  text: string,
  from: number,
  final: boolean,
): Reading {
  const settled = final ? text.length : Math.min(...patterns.map(({ unit }) => endOfLastUnit(text, from, unit)));
  const secrets: Secret[] = [];
  const stretch = text.slice(from, settled);
  for (const { id, expression, unit } of patterns) {
    let offset = from;
    for (const piece of unit === "line" ? stretch.split("\n") : [stretch]) {
      for (const matcher = expression.matcher(piece); matcher.find(); ) {
        if (matcher.end() > matcher.start())
          secrets.push({ rule: id, start: offset + matcher.start(), end: offset + matcher.end() });
      }
      offset += piece.length + 1;
    }
  }
  return { secrets, settled };
}
