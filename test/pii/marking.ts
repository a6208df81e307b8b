import { findPii } from "../../src/detectors/pii/pii-detector.js";
import { piiSection } from "../../src/policy/sections/pii.js";

export const DEFAULT = piiSection.parse({});
export const STRICT = piiSection.parse({ threshold: 0.25, allow_examples_in_code: false });

export const unmarked = (example) => example.replace(/[«»]/g, "");

export function replaced(text, findings, replacement) {
  return findings.reduceRight(
    (result, { start, end }) => result.slice(0, start) + replacement(text.slice(start, end)) + result.slice(end),
    text,
  );
}

/** The example again, with « and » around what the scanner finds. */
export function marked(example, settings = DEFAULT, context?) {
  const text = unmarked(example);
  return replaced(text, findPii(text, settings, context), (value) => `«${value}»`);
}
