/**
 * Rebuilds models/vault-background.bin. Needed after any change to how words, shapes or names are hashed.
 *   bench/vault/fetch-packages.sh bench/vault/packages/background.txt PACKAGES
 *   tsx bench/vault/build-background.ts ORDINARY_ANSWERS.jsonl PACKAGES
 * The same inputs give the same bytes.
 */
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globbySync } from "globby";
import { packageFile } from "../../dist/base/package-files.js";
import { BACKGROUND_FILE, Background, UNKNOWN_BITS } from "../../dist/vault/background.js";
import { featuresOf } from "../../dist/vault/indexing/features.js";
import { sectionsOf } from "../../dist/vault/indexing/sections.js";
import { forEachWord, hashLetters, hashOfLetters, stemsOf } from "../../dist/vault/text/words.js";
import { ordinaryAnswers } from "./halves.js";

const PATTERN = "**/*.{py,js,ts,go,java,rs,h,c,cpp,md}";
const DICTIONARY = "word-list/words.txt";
const LARGEST_FILE = 150_000;
/** So that no package outweighs the others. The rest of it only adds to the known words. */
const BYTES_A_PACKAGE = 1_500_000;
/** An idiom is in three packages, two answers, or one of each. */
const VOTES = { packages: 1, answers: 2 };
const VOTES_FOR_AN_IDIOM = 3;

const [answersFile, folder] = process.argv.slice(2);
if (!answersFile || !folder) throw new Error("Name the file of ordinary answers and the folder of packages.");

const increase = (counts: Map<number, number>, key: number, by = 1) => counts.set(key, (counts.get(key) ?? 0) + by);
const votes = new Map<number, number>();
const names = new Set<number>();
const knownWords = new Set<number>();
const corpora = new Map<string, { sections: number; stems: Map<number, number> }>();

async function learn(origin: keyof typeof VOTES, texts: readonly { text: string; isCode: boolean }[]) {
  const seen = new Set<number>();
  for (const { text, isCode } of texts) {
    forEachWord(text, (word) => {
      const hash = hashLetters(text, word.starts[0] ?? 0, word.ends[word.parts - 1] ?? 0);
      if (word.parts > 1) (origin === "answers" ? names : seen).add(hash);
    });
    for (const section of await sectionsOf(text, isCode)) {
      const features = featuresOf(section);
      const name = `${origin}, ${section.isPassage ? "prose" : "code"}`;
      const corpus = corpora.get(name) ?? { sections: 0, stems: new Map() };
      corpora.set(name, corpus);
      corpus.sections++;
      for (const stem of features.stems) increase(corpus.stems, stem);
      for (const hash of [features.wholeShape, ...features.shapes, ...features.strings, ...features.phrases.keys()])
        seen.add(hash);
      for (const defined of features.names) names.add(hashOfLetters(defined));
    }
  }
  for (const hash of seen) increase(votes, hash, VOTES[origin]);
}

for (const text of ordinaryAnswers(answersFile, "tuning")) await learn("answers", [{ text, isCode: false }]);
for (const name of readdirSync(folder).sort()) {
  const cwd = join(folder, name);
  const files = globbySync(PATTERN, { cwd, ignore: ["**/node_modules", "**/*vendor", "**/testdata"] }).sort();
  const texts = [];
  let bytes = 0;
  for (const file of files.sort((a, b) => hashOfLetters(a) - hashOfLetters(b))) {
    if (statSync(join(cwd, file)).size > LARGEST_FILE) continue;
    const text = readFileSync(join(cwd, file), "utf8");
    if (bytes <= BYTES_A_PACKAGE) texts.push({ text, isCode: !file.endsWith(".md") });
    bytes += text.length;
    for (const stem of stemsOf((text.match(/\b[A-Za-z][a-z]{2,}\b/g) ?? []).join(" "))) knownWords.add(stem);
  }
  await learn("packages", texts);
}

for (const stem of stemsOf(readFileSync(join(folder, DICTIONARY), "utf8"))) knownWords.add(stem);

const rarities = new Map<number, number>();
for (const { sections, stems } of corpora.values()) {
  for (const [stem, count] of stems) {
    const bits = Math.round(Math.log2(sections / count));
    if (count >= 2) knownWords.add(stem);
    if (count >= 3 && bits < (rarities.get(stem) ?? UNKNOWN_BITS)) rarities.set(stem, bits);
  }
}
const idioms = [...votes].filter(([, count]) => count >= VOTES_FOR_AN_IDIOM).map(([hash]) => hash);
writeFileSync(packageFile(BACKGROUND_FILE), Background.encode([...idioms, ...names, ...knownWords], rarities));
console.log({ idioms: idioms.length, names: names.size, known: knownWords.size, frequent: rarities.size });
console.log([...corpora].map(([name, { sections }]) => `${name}: ${sections} sections`));
