import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT, useVaults } from "./open.js";
import * as samples from "./samples.js";

const { FILES, fenced, ORDINARY_CODE, ORDINARY_PROSE, PASSAGE } = samples;
const open = useVaults();
const chunkSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 12 });
const ordinary = fc.constantFrom(
  "",
  "Sure:\n",
  `${ORDINARY_PROSE}\n\n`,
  fenced(ORDINARY_CODE),
  "日本語です。🙂\r\n\r\n",
  "## Steps\n1. Read it\n\n",
);

/** `released` is how much had been let go when the first finding came. */
async function stream(vault, text, sizes) {
  const scanner = vault.createScanner(DEFAULT);
  const result = { findings: [], released: 0, mostHeld: 0 };
  let settled = 0;
  for (let at = 0, chunk = 0; at < text.length; ) {
    const piece = text.slice(at, at + sizes[chunk++ % sizes.length]);
    at += piece.length;
    const progress = await scanner.push(piece, at === text.length);
    expect(progress.settled >= settled && progress.settled <= at).toBe(true);
    settled = progress.settled;
    result.findings.push(...progress.findings);
    if (result.findings.length === 0) result.released = settled;
    result.mostHeld = Math.max(result.mostHeld, at - settled);
  }
  expect(settled).toBe(text.length);
  return result;
}

test("no chunking lets out any of a copied function", async () => {
  const vault = await open(FILES);
  const copies = fc.constantFrom(samples.PYTHON, samples.RENAMED, samples.TRANSLATED, samples.JAVA, samples.GO);
  await fc.assert(
    fc.asyncProperty(
      ordinary,
      copies,
      fc.boolean(),
      ordinary,
      chunkSizes,
      async (before, copy, hasFence, after, sizes) => {
        const text = `${before}${hasFence ? fenced(copy) : copy}\n${after}`;
        const { findings, released } = await stream(vault, text, sizes);
        expect(findings).not.toEqual([]);
        expect(released).toBeLessThanOrEqual(text.indexOf(copy));
      },
    ),
    { seed: 6, numRuns: 100 },
  );
});

test("no chunking lets out more than the first sentence of a passage", async () => {
  const plainOpening =
    "Read this first. We have to do it again in the week after the auditors leave Tangier, using the spare manifests.";
  const vault = await open({ ...FILES, "vault/plan.md": plainOpening });
  const passages = fc.constantFrom(plainOpening, PASSAGE, PASSAGE.replaceAll(". ", ".\n- "), samples.PARAPHRASE);
  await fc.assert(
    fc.asyncProperty(ordinary, passages, ordinary, chunkSizes, async (before, passage, after, sizes) => {
      const { findings, released } = await stream(vault, `${before}${passage}\n\n${after}`, sizes);
      expect(findings).not.toEqual([]);
      expect(released).toBeLessThanOrEqual(before.length + passage.indexOf(".") + 2);
    }),
    { seed: 6, numRuns: 40 },
  );
});

test("no chunking lets out any of an identifier or a term", async () => {
  const vault = await open(FILES);
  const names = fc.constantFrom("settleBerthDemurrage", "internal\\_secure\\_auth\\_protocol", "Project\nNightjar");
  await fc.assert(
    fc.asyncProperty(ordinary, names, chunkSizes, async (before, name, sizes) => {
      const text = `${before}It is known as ${name} here.`;
      expect((await stream(vault, text, sizes)).released).toBeLessThanOrEqual(text.indexOf(name));
    }),
    { seed: 6, numRuns: 60 },
  );
});

test("every chunking finds what the whole text does", async () => {
  const vault = await open(FILES);
  const noise = fc.string({ unit: fc.constantFrom(..."ab_-\\ \n\r`.:({é漢", "🙂", "```", "def ", "Project ") });
  const part = fc.oneof(ordinary, noise, fc.constantFrom(samples.RENAMED, samples.GO, PASSAGE, " Nightjar"));
  await fc.assert(
    fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 6 }), chunkSizes, async (parts, sizes) => {
      const text = `${parts.join("")}.`;
      expect((await stream(vault, text, sizes)).findings).toEqual(await vault.scan(text));
    }),
    { seed: 6, numRuns: 100 },
  );
});

test("ordinary prose lags by a word or two, and endless code by a bound", async () => {
  const vault = await open(FILES);
  expect((await stream(vault, ORDINARY_PROSE, [1])).mostHeld).toBeLessThan(20);
  expect((await vault.createScanner(DEFAULT).push("Imagine a", false)).settled).toBe("Imagine ".length);
  const endless = `\`\`\`\ndef grow(total):\n${"    total = total + 1\n".repeat(2000)}`;
  for (const text of [endless, "x=1;".repeat(10_000), "a".repeat(40_000)]) {
    expect((await stream(vault, text, [40])).mostHeld).toBeLessThan(4000);
  }
});
