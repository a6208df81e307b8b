import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonDocument } from "../../src/dialects/wire/json-document.js";

const LIMITS = { depth: 100, values: 1e6 };
const awkward = fc.string({ unit: fc.constantFrom(...'"\\{}[],: a\n😀') });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(awkward, fc.integer(), fc.constantFrom(null, true)),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(awkward, tie("value"), { maxKeys: 4 }),
  ),
}));

function placesIn(holder) {
  return Object.entries(holder).flatMap(([key, item]) => [
    [holder, Array.isArray(holder) ? Number(key) : key],
    ...(item && typeof item === "object" ? placesIn(item) : []),
  ]);
}

test("any edits, in any layout, give JSON that says what the document now does", () => {
  const edits = fc.array(fc.tuple(fc.nat(), value), { minLength: 1, maxLength: 4 });
  const property = fc.property(value, edits, fc.constantFrom(0, 2, "\t"), (body, changes, indent) => {
    const document = new JsonDocument(JSON.stringify({ body }, null, indent), LIMITS);
    const places = placesIn(document.value);
    for (const [place, next] of changes) document.set(...places[place % places.length], next);
    expect(JSON.stringify(JSON.parse(document.toString()))).toBe(JSON.stringify(document.value));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("an edit leaves every other byte alone", () => {
  const text = '{ "seed" : 12345678901234567890,\r\n "t\\u0065xt" : "old" , "n": [1.0, 1e3] }';
  const document = new JsonDocument(text, LIMITS);
  document.set(document.value, "text", "new");
  expect(document.toString()).toBe(text.replace("old", "new"));
});
