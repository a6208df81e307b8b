import fc from "fast-check";
import { expect, test } from "vitest";
import { Fold, foldText } from "../../src/text/fold.js";
import { DISGUISES } from "./disguises.js";

test("every default-ignorable character is dropped", () => {
  const all = Array.from({ length: 0xe1000 }, (_, point) => String.fromCodePoint(point));
  const ignorable = all.filter((character) => /\p{Default_Ignorable_Code_Point}/u.test(character));
  expect(foldText(`a${ignorable.join("")}b`)).toBe("ab");
});

test.each([
  "Вера сказала, что сорок рублей хватит. API с ключом.",
  "Και το κορίτσι πάει στο ποτάμι.",
  "Paweł, 10² m, Acme™, 🇺🇸 415",
  "n % 10, n%10, a && b, x**2, ****1234, \\frac{a}{b}",
  '<span title="536-22-8147">',
])("%s stays as it is", (text) => {
  expect(foldText(text)).toBe(text);
});

const written = Object.values(DISGUISES).map((disguise) => disguise("pass_word 1234"));
const fragment = fc.oneof(
  fc
    .tuple(fc.constantFrom(...written), fc.nat(40), fc.nat(60))
    .map(([text, from, length]) => text.substr(from, length)),
  fc.constantFrom(..."\\\\%&*<\n aаж😀\u{e0041}\ufdfa\u001b", "**", "</span>", "<span>", "%E2%80", "\ufe01".repeat(5)),
  fc.constant("plain ".repeat(12)),
);

test("the text and its offsets are the same however it is cut", () => {
  const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.constant(70)), { minLength: 1 });
  const property = fc.property(
    fc.array(fragment),
    sizes,
    fc.constantFrom("person", "model"),
    (parts, cuts, audience) => {
      const text = parts.join("");
      const whole = new Fold(audience).push(text, true);
      const fold = new Fold(audience);
      let [folded, literal] = ["", ""];
      for (let at = 0, turn = 0; !fold.final; turn++) {
        const end = at + cuts[turn % cuts.length];
        folded += fold.push(text.slice(at, end), at >= text.length).piece;
        literal += fold.literal ?? "";
        at = end;
      }
      const spansIn = (one) => Array.from(folded.split(""), (_, start) => one.spanOf({ start, end: start + 1 }));
      expect([folded, literal, spansIn(fold)]).toEqual([whole.piece, whole.literal ?? "", spansIn(whole)]);
      expect(fold.startOf(folded.length)).toBe(text.length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
