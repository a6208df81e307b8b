import { configSchema } from "../../dist/config/schema.js";
import { hammingDistance } from "../../dist/fingerprint/bits.js";
import { weightedDistanceFrom } from "../../dist/fingerprint/distances.js";
import { Thresholds } from "../../dist/fingerprint/thresholds.js";
import { dense, historySearch, paper } from "./methods.js";
import { at, least, mean, noisy, percent, printTable, range } from "./numbers.js";
import type { Sample, Samples } from "./samples.js";

const SERVICES = 3;
const CORPUS_SIZES = [100, 1_000, 10_000];
const RANKED_QUERIES = 200;

/** What an operator gets with the default settings, where nobody picks the best threshold afterwards. */
export function reportAlerts({ calibration, history, attacks, attackSets, swappedSets }: Samples): void {
  const { alpha, false_alert_rate } = configSchema(".").parse({}).sharing;
  const thresholds = new Thresholds(calibration, false_alert_rate);
  const received = (blocked: Sample) =>
    range(SERVICES).map((service) => {
      const bits = noisy(blocked.clean, alpha, service);
      return { bits, radii: thresholds.radii(bits, alpha, history.length) };
    });

  const falseAlerts = Object.entries(attacks).map(([name, samples]) => {
    const probes = samples.flatMap(received).map((probe) => ({ ...probe, inHistory: false, live: false }));
    for (const { vector, clean } of history) {
      const distanceTo = weightedDistanceFrom(vector);
      for (const probe of probes) {
        probe.inHistory ||= hammingDistance(probe.bits, clean) <= probe.radii.plain;
        probe.live ||= probe.inHistory || distanceTo(probe.bits) <= probe.radii.weighted;
      }
    }
    const taus = probes.map(({ radii }) => radii.plain).sort((a, b) => a - b);
    const inHundred = (alerted: boolean[]) => (100 * mean(alerted)).toFixed(2);
    const alerts = [inHundred(probes.map(({ inHistory }) => inHistory)), inHundred(probes.map(({ live }) => live))];
    return [name, samples.length, at(taus, taus.length >> 1), ...alerts];
  });
  const title = `False alerts for each 100 fingerprints, against ${history.length} ordinary prompts`;
  printTable(title, ["attacks", "count", "median τ", "history", "live"], falseAlerts);

  const repeated = {
    name: "collected attacks, unchanged",
    same: attacks.collected.map((sample) => [sample, sample] as const),
  };
  const recall = [repeated, ...swappedSets, ...attackSets].map(({ name, same }) => {
    const trials = same.flatMap(([blocked, other]) =>
      received(blocked).map(({ bits, radii }) => {
        const inHistory = hammingDistance(bits, other.clean) <= radii.plain;
        const live = inHistory || weightedDistanceFrom(other.vector)(bits) <= radii.weighted;
        return { inHistory, live, isLong: blocked.text.split(/\s+/).length >= 20 };
      }),
    );
    const found = (among: typeof trials) =>
      among.length > 0 ? percent(mean(among.map(({ inHistory }) => inHistory))) : "";
    const byLength = [false, true].map((long) => found(trials.filter(({ isLong }) => isLong === long)));
    return [name, same.length, found(trials), ...byLength, percent(mean(trials.map(({ live }) => live)))];
  });
  printTable("Recall at that τ", ["variants", "pairs", "history", "under 20 words", "20 or more", "live"], recall);
}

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
