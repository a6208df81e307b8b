import { dense, historySearch, paper } from "./methods.js";
import { least, mean, printTable } from "./numbers.js";
import type { Samples } from "./samples.js";

const CORPUS_SIZES = [100, 1_000, 10_000];
const RANKED_QUERIES = 200;

/** How often an attack's variant is nearer to its fingerprint than every ordinary prompt is. */
export function reportAccuracyAtOne({ history, attackSets, swappedSets }: Samples): void {
  const methods = [paper(2), historySearch(2), dense];
  const rows = [...attackSets, ...swappedSets.slice(0, 2)].map(({ name, same }) => {
    const cells = CORPUS_SIZES.map((size) => {
      const corpus = history.slice(0, size);
      const accuracies = methods.map((method) =>
        mean(
          same.slice(0, RANKED_QUERIES).map(([blocked, other]) => {
            const distanceTo = method(blocked, 0);
            return distanceTo(other) < least(corpus, distanceTo);
          }),
        ),
      );
      return accuracies.map((accuracy) => Math.round(100 * accuracy)).join(" / ");
    });
    return [name, ...cells];
  });
  printTable(
    "Accuracy at 1 in %, by corpus size: paper / history search / dense",
    ["pairs", ...CORPUS_SIZES.map(String)],
    rows,
  );
}
