import { parseArgs } from "node:util";
import { createPiiScanner, findPii } from "../dist/detectors/pii/pii-detector.js";
import { piiSection } from "../dist/policy/sections/pii.js";
import { type Labelled, loadHalf, loadWritten } from "./pii/data.js";
import { type Detector, runPresidio } from "./pii/presidio.js";

const { values } = parseArgs({
  options: { data: { type: "string" }, half: { type: "string", default: "held-out" }, presidio: { type: "string" } },
});
if (!values.data)
  throw new Error("Usage: npm run bench:pii -- --data FOLDER [--half held-out|tuning|all] [--presidio PYTHON]");
const { labelled, answers } = loadHalf(values.data, values.half);

const written = loadWritten();

const DEFAULT = piiSection.parse({});
const STRICT = piiSection.parse({ threshold: 0.25, allow_examples_in_code: false });
const SIX = ["EMAIL_ADDRESS", "US_SSN", "CREDIT_CARD", "PHONE_NUMBER", "IBAN_CODE", "IP_ADDRESS"];
const SEVEN = ["PERSON", ...SIX];

type Span = { start: number; end: number };
const touching = (these: readonly Span[], those: readonly Span[]) =>
  these.filter((a) => those.some((b) => a.start < b.end && b.start < a.end)).length;
const from = (source: string) => labelled.filter((row) => row.source.startsWith(source));
const share = (part: number, whole: number) => `${(part / whole).toFixed(3)} (${part}/${whole})`;

/** Any overlap of the same type counts, as in the Presidio baseline. */
function accuracy(name: string, rows: readonly Labelled[], detect: Detector, types: readonly string[]): void {
  const count = { gold: 0, said: 0, found: 0, right: 0 };
  for (const { text, spans } of rows) {
    const findings = detect(text);
    for (const type of types) {
      const gold = spans.filter((span) => span.type === type);
      const said = findings.filter(({ rule }) => rule === type);
      count.gold += gold.length;
      count.said += said.length;
      count.found += touching(gold, said);
      count.right += touching(said, gold);
    }
  }
  const [precision, recall] = [count.right / count.said, count.found / count.gold];
  const f2 = ((5 * precision * recall) / (4 * precision + recall)).toFixed(3);
  console.log(`${name.padEnd(32)} P ${share(count.right, count.said)}  R ${share(count.found, count.gold)}  F2 ${f2}`);
}

/** The share of each label that a finding of any type touches. */
function coverage(source: string, detect: Detector): string {
  const counts = new Map<string, [number, number]>();
  for (const { text, spans } of from(source)) {
    const findings = detect(text);
    for (const span of spans) {
      const [found, all] = counts.get(span.label) ?? [0, 0];
      counts.set(span.label, [found + touching([span], findings), all + 1]);
    }
  }
  return [...counts].map(([label, [found, all]]) => `${label} ${found}/${all}`).join(", ");
}

function cpuMicroseconds(work: () => void): number {
  work();
  const times = Array.from({ length: 7 }, () => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return user + system;
  });
  return times.sort((a, b) => a - b)[3] ?? 0;
}

const detectors: Record<string, Detector> = {
  strict: (text) => findPii(text, STRICT),
  default: (text) => findPii(text, DEFAULT),
};
if (values.presidio) {
  const texts = [...labelled, ...written].map(({ text }) => text);
  detectors.Presidio = runPresidio(values.presidio, texts);
}

for (const [policy, detect] of Object.entries(detectors)) {
  console.log(`\n${policy}, ${values.half} rows`);
  for (const type of SEVEN) accuracy(type, from("presidio"), detect, [type]);
  accuracy("all seven", from("presidio"), detect, SEVEN);
  accuracy("without PERSON", from("presidio"), detect, SIX);
  for (const [name, rows] of Object.entries({ Polish: from("pl-pii"), openmed: from("openmed"), written })) {
    accuracy(`${name}, all seven`, rows, detect, SEVEN);
    accuracy(`${name}, without PERSON`, rows, detect, SIX);
  }
  for (const source of ["presidio", "pl-pii", "openmed"])
    console.log(`covered in ${source}: ${coverage(source, detect)}`);
  if (policy === "Presidio") continue;
  const altered = answers.filter(({ response }) => detect(response).length > 0);
  console.log(`ordinary answers altered: ${share(altered.length, answers.length)}`);
}

const texts = answers.map(({ response }) => response);
const kilobytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 1000;
const whole = cpuMicroseconds(() => texts.map((text) => findPii(text, DEFAULT)));
console.log(`\nwhole answers: ${(whole / 1000 / kilobytes).toFixed(4)} CPU ms/kB`);

const streams = texts.map((text) => text.match(/\s*\S{1,12}|\s+$/g) ?? []);
const streamed = cpuMicroseconds(() => {
  for (const words of streams) {
    const scanner = createPiiScanner(DEFAULT);
    for (const word of words) scanner.push(word, false);
    scanner.push("", true);
  }
});
console.log(`streamed: ${(streamed / streams.flat().length).toFixed(2)} CPU µs a word`);

const lags: number[] = [];
for (const words of streams) {
  const scanner = createPiiScanner(DEFAULT);
  const ends: number[] = [];
  let released = 0;
  for (const word of words) {
    ends.push((ends.at(-1) ?? 0) + word.length);
    const { settled } = scanner.push(word, false);
    while ((ends[released] ?? Number.POSITIVE_INFINITY) <= settled) lags.push(ends.length - 1 - released++);
  }
}
lags.sort((a, b) => a - b);
console.log(
  `lag in words: ${[50, 90, 99].map((rank) => `p${rank} ${lags[Math.floor((lags.length * rank) / 100)]}`).join(", ")}`,
);

for (const unit of [
  "1 ",
  "1234567 ",
  "1.",
  "a.",
  "a@",
  "Ab ",
  "Anna ",
  "A ",
  "AB 12 ",
  "+1 (",
  "phone 1-",
  "\\u0031",
  "a\u200b",
  "a,b\n",
  "x",
  "4111 1111 7-",
  "Anna Maria De La ",
]) {
  const cost = [20_000, 200_000].map((size) => {
    const text = unit.repeat(size / unit.length);
    return (cpuMicroseconds(() => findPii(text, STRICT)) / size).toFixed(2);
  });
  console.log(`hostile ${JSON.stringify(unit).padEnd(12)} ${cost.join(" and ")} ms/kB at 20 and 200 kB`);
}
