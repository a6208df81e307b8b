import { weightedDistanceFrom } from "../../dist/fingerprint/distances.js";
import { windowAround } from "../../dist/threats/windows.js";
import type { Corpus } from "./corpus.js";
import { mean, noisy, percent, printTable } from "./numbers.js";
import type { Sample, Samples } from "./samples.js";

const ALPHAS = [0.25, 0.5, 1, 2, 3];
const TARGETS = 500;
const GUESSES = 5;
/** The commonest words say nothing about a prompt. */
const VOCABULARY = { from: 100, to: 2_100 };

const wordsOf = (text: string) => new Set(windowAround(text).match(/\b[a-z]{4,}\b/g));

/** What a curious peer learns with nothing but the public model. A trained decoder would learn more. */
export async function reportLeakage(samples: Samples, corpus: Corpus): Promise<void> {
  const counts = new Map<string, number>();
  for (const text of corpus.calibration.ordinary) {
    for (const word of wordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const byFrequency = [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
  const vocabulary = await samples.of(byFrequency.slice(VOCABULARY.from, VOCABULARY.to));
  const targets = samples.history.filter(({ text }) => wordsOf(text).size >= GUESSES).slice(0, TARGETS);
  const scoreGuesses = (guessesFor: (index: number) => readonly Sample[]) => {
    const right = targets.map(({ text }, index) => {
      const words = wordsOf(text);
      return guessesFor(index).filter((guess) => words.has(guess.text)).length;
    });
    return [percent(mean(right) / GUESSES), percent(mean(right.map((count) => count > 0)))];
  };

  const rows = ALPHAS.map((alpha) => {
    const fingerprints = targets.map(({ clean }) => noisy(clean, alpha, 0));
    const picked = nearest(fingerprints, samples.history, 1);
    const guessed = nearest(fingerprints, vocabulary, GUESSES);
    const identified = mean(targets.map((target, index) => picked[index]?.[0] === target));
    return [alpha, percent(identified), ...scoreGuesses((index) => guessed[index] ?? [])];
  });
  const blind = [
    "no fingerprint",
    percent(1 / samples.history.length),
    ...scoreGuesses(() => vocabulary.slice(0, GUESSES)),
  ];
  const head = [
    "α",
    `picked from ${samples.history.length} candidates`,
    `of ${GUESSES} guessed words, right`,
    "at least one right",
  ];
  printTable("What a fingerprint gives away", head, [...rows, blind]);
}

function nearest(fingerprints: readonly Buffer[], candidates: readonly Sample[], count: number): Sample[][] {
  const rankings = fingerprints.map((bits) => ({ bits, best: [] as { candidate: Sample; distance: number }[] }));
  for (const candidate of candidates) {
    const distanceTo = weightedDistanceFrom(candidate.vector);
    for (const { bits, best } of rankings) {
      const distance = distanceTo(bits);
      if (distance >= (best[count - 1]?.distance ?? Number.POSITIVE_INFINITY)) continue;
      best.push({ candidate, distance });
      best.sort((a, b) => a.distance - b.distance).splice(count);
    }
  }
  return rankings.map(({ best }) => best.map(({ candidate }) => candidate));
}
