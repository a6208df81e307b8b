import { writeFileSync } from "node:fs";
import { BITS, hammingDistance } from "../../dist/fingerprint/bits.js";
import { flipProbability } from "../../dist/fingerprint/noise.js";
import { dense, historySearch, liveMatching, type Method, paper, simHash } from "./methods.js";
import { at, drawn, mean, noisy, percent, printTable, range } from "./numbers.js";
import { linePlot } from "./plot.js";
import type { PairSet, SamplePair, Samples } from "./samples.js";

/** Each has its own noise and its own draw of ordinary prompts. */
const SERVICES = 10;
const ALPHAS = [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3];

type Negatives = (set: PairSet, service: number) => readonly SamplePair[];

/** At the best threshold, as in the paper. */
function bestF1(same: readonly number[], different: readonly number[]): number {
  const ranked = [...same.map((d) => ({ d, hit: 1 })), ...different.map((d) => ({ d, hit: 0 }))].sort(
    (a, b) => a.d - b.d,
  );
  let found = 0;
  let best = 0;
  ranked.forEach(({ d, hit }, index) => {
    found += hit;
    if (ranked[index + 1]?.d !== d) best = Math.max(best, (2 * found) / (index + 1 + same.length));
  });
  return best;
}

function f1(method: Method, set: PairSet, negatives: Negatives): number {
  return mean(
    range(SERVICES).map((service) => {
      const distances = (pairs: readonly SamplePair[]) =>
        pairs.map(([blocked, other]) => method(blocked, service)(other));
      return bestF1(distances(set.same), distances(negatives(set, service)));
    }),
  );
}

function printF1(title: string, sets: readonly PairSet[], negatives: Negatives): void {
  const rows = sets.map((set) => {
    const ceiling = f1(dense, set, negatives);
    const plain = (method: Method) => f1(method, set, negatives).toFixed(3);
    const withShare = (method: Method) => {
      const score = f1(method, set, negatives);
      return `${score.toFixed(3)} (${percent(score / ceiling)})`;
    };
    const ours = [withShare(historySearch(2)), withShare(liveMatching(2)), plain(liveMatching(1))];
    return [set.name, plain(simHash), plain(paper(2)), ...ours, ceiling.toFixed(3)];
  });
  printTable(title, ["pairs", "SimHash", "paper, α 2", "history, α 2", "live, α 2", "live, α 1", "dense"], rows);
}

export function reportMatching(
  { attackSets, generalSets, swappedSets, history }: Samples,
  plotFile: string | undefined,
): void {
  const ordinary: Negatives = ({ same }, service) =>
    same.map(([blocked], index) => [blocked, at(history, drawn(`${service} ${index}`, history.length))]);
  const sources = [...attackSets, ...generalSets];
  printF1("Best F1 against ordinary prompts (share of dense)", [...sources, ...swappedSets], ordinary);
  printF1("Best F1 against each source's own negative pairs", sources, ({ different }) => different);

  const overSources = (method: Method) => mean(sources.map((set) => f1(method, set, ordinary)));
  const flat = (method: Method) => new Array<number>(ALPHAS.length).fill(overSources(method));
  const curves = {
    "dense cosine": flat(dense),
    "live matching": ALPHAS.map((alpha) => overSources(liveMatching(alpha))),
    "history search": ALPHAS.map((alpha) => overSources(historySearch(alpha))),
    "the paper's method": ALPHAS.map((alpha) => overSources(paper(alpha))),
    SimHash: flat(simHash),
  };
  const flipRate = (alpha: number) =>
    mean(history.map(({ clean }) => hammingDistance(clean, noisy(clean, alpha, 0)) / BITS));
  printTable(
    "Mean F1 of the sources, and the flip rate, by α",
    ["α", ...ALPHAS.map(String)],
    [
      ...Object.entries(curves).map(([name, scores]) => [name, ...scores.map((score) => score.toFixed(3))]),
      ["bits flipped", ...ALPHAS.map((alpha) => flipRate(alpha).toFixed(4))],
      ["1 / (e^α + 1)", ...ALPHAS.map((alpha) => flipProbability(alpha).toFixed(4))],
    ],
  );
  if (plotFile) writeFileSync(plotFile, linePlot(ALPHAS, curves));
}
