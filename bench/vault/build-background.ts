/**
 * Rebuilds models/vault-background.bin. Needed after any change to how words, shapes or names are hashed.
 * Usage: tsx bench/vault/build-background.ts ORDINARY_ANSWERS.jsonl FOLDER...
 * Each child of a folder counts as one public project.
 */
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globbySync } from "globby";
import { BACKGROUND_FILE, Background, UNKNOWN_BITS } from "../../dist/vault/background.js";
import { featuresOf } from "../../dist/vault/indexing/features.js";
import { sectionsOf } from "../../dist/vault/indexing/sections.js";
import { forEachWord, hashLetters, stemsOf } from "../../dist/vault/text/words.js";
import { ordinaryAnswers } from "./halves.js";

const BYTES_A_PROJECT = 250_000;
const BYTES_FOR_WORDS = 8_000_000;

const PATTERN = "**/*.{py,js,ts,go,java,rs,h,c,cpp,pm,md}";
const [answersFile = "", ...folders] = process.argv.slice(2);

const increase = (counts: Map<number, number>, key: number, by = 1) => counts.set(key, (counts.get(key) ?? 0) + by);
const projectsWith = new Map<number, number>();
const names = new Set<number>();
const knownWords = new Set<number>();
const corpora = new Map<string, { sections: number; stems: Map<number, number> }>();

async function learn(origin: "answers" | "projects", texts: { text: string; isCode: boolean }[]) {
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
      for (const hash of [...features.shapes, ...features.phrases.keys()]) seen.add(hash);
      for (const defined of features.names) names.add(hashLetters(defined, 0, defined.length));
    }
  }
  // An idiom is in four projects or two answers.
  for (const hash of seen) increase(projectsWith, hash, origin === "answers" ? 2 : 1);
}

for (const text of ordinaryAnswers(answersFile, "tuning")) await learn("answers", [{ text, isCode: false }]);
let projects = 0;
for (const path of folders.flatMap((folder) => readdirSync(folder).map((child) => join(folder, child)))) {
  const files = statSync(path).isDirectory()
    ? globbySync(PATTERN, { cwd: path, absolute: true, ignore: ["**/node_modules", "**/*vendor", "**/testdata"] })
    : [path].filter((file) => /\.(?:py|h|pm)$/.test(file));
  const texts = [];
  let bytes = 0;
  const order = (file: string) => hashLetters(file, path.length, file.length);
  for (const file of files.sort((a, b) => order(a) - order(b))) {
    const { size } = statSync(file);
    if (size > 100_000 || bytes > BYTES_FOR_WORDS) continue;
    const text = readFileSync(file, "utf8");
    if (bytes <= BYTES_A_PROJECT) texts.push({ text, isCode: !file.endsWith(".md") });
    bytes += size;
    for (const stem of stemsOf((text.match(/\b[A-Za-z][a-z]{2,}\b/g) ?? []).join(" "))) knownWords.add(stem);
  }
  if (texts.length > 0) projects++;
  await learn("projects", texts);
}

const rarities = new Map<number, number>();
for (const { sections, stems } of corpora.values()) {
  for (const [stem, count] of stems) {
    const bits = Math.round(Math.log2(sections / count));
    if (count >= 2) knownWords.add(stem);
    if (count >= 3 && bits < (rarities.get(stem) ?? UNKNOWN_BITS)) rarities.set(stem, bits);
  }
}
const idioms = [...projectsWith].filter(([, count]) => count >= 4).map(([hash]) => hash);
writeFileSync(BACKGROUND_FILE, Background.encode([...idioms, ...names, ...knownWords], rarities));
console.log({ projects, idioms: idioms.length, names: names.size, known: knownWords.size, frequent: rarities.size });
console.log([...corpora].map(([name, { sections }]) => `${name}: ${sections} sections`));
