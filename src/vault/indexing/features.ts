import { nameDefinedBy } from "../text/languages.js";
import { forEachShape } from "../text/shape.js";
import { forEachWord, Phrases } from "../text/words.js";
import type { Section } from "./sections.js";

/** Everything that can be recognised in a section, common or not. */
export interface Features {
  readonly stems: Set<number>;
  readonly shapes: Set<number>;
  /** Each run of four words, with its stems. */
  readonly phrases: Map<number, readonly number[]>;
  readonly names: string[];
}

export function featuresOf({ text, isPassage }: Section): Features {
  const features: Features = { stems: new Set(), shapes: new Set(), phrases: new Map(), names: [] };
  const phrases = new Phrases();
  const recent: number[] = [];
  forEachWord(text, (word) => {
    for (let part = 0; part < word.parts; part++) {
      const stem = word.stems[part] ?? 0;
      features.stems.add(stem);
      if (word.isNumber(part)) continue;
      const phrase = phrases.next(stem);
      if (recent.push(stem) >= 4) features.phrases.set(phrase, recent.slice(-4));
    }
  });
  if (!isPassage) forEachShape(text, (hash) => features.shapes.add(hash));
  for (const line of text.split("\n")) {
    // Prose can look like a C declaration, but not like one with a keyword and brackets.
    const name = !isPassage || /^\s*(?:def|function|func|fn) \w+\(/.test(line) ? nameDefinedBy(line) : undefined;
    if (name) features.names.push(name);
  }
  return features;
}
