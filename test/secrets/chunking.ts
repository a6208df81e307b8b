import fc from "fast-check";
import { expect } from "vitest";

/** Streams a text in pieces of these lengths, repeated, and checks the scanner's promises on the way. */
export function stream(scanner, text, lengths = [text.length + 1]) {
  const findings = [];
  let settled = 0;
  for (let at = 0, turn = 0; ; turn++) {
    const piece = text.slice(at, at + lengths[turn % lengths.length]);
    const progress = scanner.push(piece, at === text.length);
    const late = progress.findings.find(({ rule, start }) => start < settled && rule !== "quotation");
    if (late) throw new Error(`${late.rule} at ${late.start} was found after ${settled} was settled`);
    if (progress.settled < settled) throw new Error("settled went back");
    findings.push(...progress.findings);
    settled = progress.settled;
    if (at === text.length) break;
    at += piece.length;
  }
  expect(settled).toBe(text.length);
  return findings.sort(inOrder);
}

const inOrder = (a, b) => a.start - b.start || a.end - b.end || a.rule.localeCompare(b.rule);

export const scanWhole = (scanner, text) => [...scanner.push(text, true).findings].sort(inOrder);

/** What was found, as text, having checked that a character at a time finds the same. */
export function foundIn(create, text) {
  const findings = scanWhole(create(), text);
  expect(stream(create(), text, [1])).toEqual(findings);
  return findings.map(({ start, end }) => text.slice(start, end));
}

const GLUE = [
  "",
  " ",
  " ",
  "\n",
  "\n\n",
  ", ",
  ". ",
  '"',
  "'",
  "`",
  "\\",
  "\\n",
  "-",
  "/",
  ":",
  "=",
  "(",
  ")",
  "😀",
  "密",
];

/** Texts made of whole and broken fragments give the same findings however they are cut. */
export function expectSameForEveryChunking(create, fragments) {
  const whole = fc.constantFrom(...fragments);
  const broken = fc.tuple(whole, fc.nat(), fc.boolean()).map(([text, cut, keepStart]) => {
    const at = cut % text.length;
    return keepStart ? text.slice(0, at) : text.slice(at);
  });
  const part = fc.tuple(fc.oneof(whole, whole, broken), fc.constantFrom(...GLUE));
  const texts = fc.array(part, { minLength: 1, maxLength: 8 }).map((parts) => parts.flat().join(""));
  const lengths = fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 90 })), { minLength: 1 });
  let found = 0;
  fc.assert(
    fc.property(texts, lengths, (text, pieces) => {
      const expected = scanWhole(create(), text);
      found += expected.length;
      expect(stream(create(), text, pieces)).toEqual(expected);
      expect(stream(create(), text, [1])).toEqual(expected);
    }),
    { seed: 5, numRuns: Number(process.env.PROPERTY_RUNS ?? 400) },
  );
  expect(found).toBeGreaterThan(50);
}

/** The most characters held back while a text arrives word by word. */
export function longestHold(scanner, text) {
  let sent = 0;
  return Math.max(
    ...text.split(/(?= )/).map((word) => {
      sent += word.length;
      return sent - scanner.push(word, false).settled;
    }),
  );
}

export const PROSE =
  "The river rose slowly through the night, and by morning every field below our village lay under brown water.";
