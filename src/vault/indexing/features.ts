import { nameDefinedBy, stringsIn } from "../text/languages.js";
import { forEachShape } from "../text/shape.js";
import { forEachWord, hashOfLetters, Phrases, stemsOf } from "../text/words.js";
import type { Section } from "./sections.js";

/** Everything that can be recognised in a section, common or not. */
export interface Features {
  readonly stems: Set<number>;
  readonly shapes: Set<number>;
  readonly wholeShape: number;
  /** Each run of four words, with its stems. */
  readonly phrases: Map<number, readonly number[]>;
  readonly strings: Set<number>;
  readonly names: string[];
}

export function featuresOf({ text, isPassage }: Section): Features {
  const shapes = new Set<number>();
  const wholeShape = isPassage ? 0 : forEachShape(text, (hash) => shapes.add(hash));
  const features: Features = {
    stems: new Set(stemsOf(text)),
    shapes,
    wholeShape,
    phrases: new Map(),
    strings: new Set(isPassage ? [] : stringsIn(text).map(hashOfLetters)),
    names: [],
  };
  const phrases = new Phrases();
  const recent: number[] = [];
  forEachWord(text, (word) => {
    for (let part = 0; part < word.parts; part++) {
      const stem = word.stems[part] ?? 0;

      if (word.isNumber(part)) continue;
      const phrase = phrases.next(stem);
      if (recent.push(stem) >= 4) features.phrases.set(phrase, recent.slice(-4));
    }
  });

  for (const line of text.split("\n")) {
    // Prose can look like a C declaration, but not like one with a keyword and brackets.
    const name = !isPassage || /^\s*(?:def|function|func|fn) \w+\(/.test(line) ? nameDefinedBy(line) : undefined;
    if (name) features.names.push(name);
  }
  return features;
}
