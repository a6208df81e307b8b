import { describe, expect, test } from "vitest";
import {
  canonicalValue,
  createRecordScanner,
  findPii,
  findPiiForFingerprint,
  recordedIn,
} from "../../src/detectors/pii/pii-detector.js";
import { piiSection } from "../../src/policy/sections/pii.js";
import { PII_TYPES } from "../../src/policy/sections/pii-types.js";
import { BARE_NAMES, HARMLESS, ONE_OF_EACH_TYPE, PERSONAL } from "./examples.js";
import { DEFAULT, marked, STRICT, unmarked } from "./marking.js";

const typesIn = (text, settings = DEFAULT) => findPii(unmarked(text), settings).map(({ rule }) => rule);

describe("types", () => {
  test.each(PII_TYPES)("%s", (type) => {
    const example = ONE_OF_EACH_TYPE[type];
    expect(marked(example)).toBe(example);
    expect(typesIn(example)).toEqual([type]);
  });

  test.each([
    ["4111111111111112", "Card number "],
    ["529.982.247-26", "CPF "],
    ["12345678A", "DNI "],
    ["6433435G", "PPSN "],
  ])("%s fails its check, so it needs a label", (value, label) => {
    expect(typesIn(`We saw ${value}.`)).toEqual([]);
    expect(marked(`${label}${value}.`)).toBe(`${label}«${value}».`);
  });
});

test.each(PERSONAL)("finds %j", (example) => {
  expect(marked(example)).toBe(example);
});

test.each(HARMLESS)("leaves %j", (text) => {
  expect(marked(text)).toBe(text);
  expect(marked(text, STRICT)).toBe(text);
});

describe("names", () => {
  test.each(BARE_NAMES)("only strict finds %j", (example) => {
    expect(marked(example, STRICT)).toBe(example);
    expect(marked(example)).toBe(unmarked(example));
  });

  test("a name from a tool's record is personal, and one from its prose is not", () => {
    const results = ['{"name":"Priya Raman","plan":"Gold"}', "Alan Turing proved it."].join("\n");
    const { names } = recordedIn(results, createRecordScanner().push(results, true).findings);
    const example = "«Priya Raman» has read Alan Turing.";
    expect(marked(example, DEFAULT, { personalNames: () => names })).toBe(example);
  });

  test("words of another language are not names for being unknown", () => {
    const text = "Tôi đã nói với khách hàng quốc tế. Những người này đồng hành cùng bình minh.";
    expect(marked(text, STRICT)).toBe(text);
  });
});

describe("policy", () => {
  const markedUnder = (settings, example) => expect(marked(example, piiSection.parse(settings))).toBe(example);

  test("allows a type, or all but one", () => {
    markedUnder({ types: { EMAIL_ADDRESS: "allow" } }, "a@site.org, «219-09-9999»");
    markedUnder({ action: "allow", types: { EMAIL_ADDRESS: "block" } }, "«a@site.org», 219-09-9999");
  });

  test("allows a value in any formatting, and nothing beside it", () => {
    markedUnder(
      { allowed_values: ["+1 800 555 0199", "Help@Site.org"] },
      "(800) 555-0199, «(800) 555-0198», help@site.org, «xhelp@site.org»",
    );
  });

  test("adds patterns, and joins them with what they overlap", () => {
    const patterns = [{ type: "STAFF", pattern: "EMP-\\d{4}(?: \\w+@)?" }];
    markedUnder({ patterns, allowed_values: ["EMP-0000"] }, "«EMP-1234», EMP-0000, «EMP-4321 ann@site.org»");
  });

  test("refuses a misspelt type", () => {
    expect(() => piiSection.parse({ types: { EMAIL: "allow" } })).toThrow(/neither a built-in type/);
  });

  test("passes reserved addresses only in code, and never under strict", () => {
    const example = "```\nto = 'a@example.com', '«b@site.org»', '192.0.2.7'\n```\nAsk «c@example.com».";
    expect(marked(example)).toBe(example);
    expect(typesIn(example, STRICT)).toHaveLength(4);
  });
});

test.each([
  ["PHONE_NUMBER", "+44 (0)20 7946 0958", "020 7946 0958", "020 7946 0959"],
  ["DATE_TIME", "14 March 1987", "1987-03-14", "1987-04-14"],
  ["PERSON", "Muñoz, José", "jose munoz", "Josefa Munoz"],
  ["LOCATION", "12 Elm Street", "12 elm st.", "13 Elm Street"],
  ["IP_ADDRESS", "2a02:0:0:0:0:0:0:1", "2A02::1", "2a02::2"],
])("a %s has one canonical form", (type, value, same, other) => {
  expect(canonicalValue(type, same)).toBe(canonicalValue(type, value));
  expect(canonicalValue(type, other)).not.toBe(canonicalValue(type, value));
});

test("fingerprints lose bare names and sums of money", () => {
  const findings = findPiiForFingerprint("Send $1,200.50 to Ada Lovelace.");
  expect(findings.map(({ rule }) => rule)).toEqual(["AMOUNT", "PERSON"]);
});
