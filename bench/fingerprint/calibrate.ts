import { writeFileSync } from "node:fs";
import { packageFile } from "../../dist/base/package-files.js";
import { BITS, hammingDistance } from "../../dist/fingerprint/bits.js";
import { CALIBRATION_FILE, type Calibration, type Tail } from "../../dist/fingerprint/calibration.js";
import { weightedDistanceFrom } from "../../dist/fingerprint/distances.js";
import { type Sketch, sketchOf } from "../../dist/fingerprint/sketch.js";
import { Thresholds } from "../../dist/fingerprint/thresholds.js";
import { windowAround } from "../../dist/threats/windows.js";
import type { Corpus } from "./corpus.js";
import type { Embeddings } from "./embeddings.js";
import { at, least, mean, noisy, range } from "./numbers.js";

/** The last is as good as no noise, which is how a service matches its own fingerprints. */
const ALPHAS = [0.5, 1, 2, 3, 20];
/** The rate at which the tail is measured. */
const RATE = 0.01;
const SERVICES = 4;

/** Rewrites the shipped calibration. A new centre is a new profile, which peers on the old one refuse. */
export async function calibrate({ calibration: texts }: Corpus, embeddings: Embeddings): Promise<void> {
  const embed = (whole: readonly string[]) => embeddings.of(whole.map((text) => windowAround(text)));
  const ordinaryEmbeddings = await embed(texts.ordinary);
  const centre = range(BITS).map((index) =>
    Number(mean(ordinaryEmbeddings.map((values) => values[index] ?? 0)).toFixed(5)),
  );
  const ordinary = ordinaryEmbeddings.map((embedding) => sketchOf(embedding, centre));
  const attacks = (await embed(texts.attacks)).map((embedding) => sketchOf(embedding, centre));
  const tails = ALPHAS.map((alpha) => measureTail(alpha, attacks, ordinary));
  const calibration: Calibration = { model: embeddings.model, tails, centre, ordinaryCodes: codesOf(ordinary) };
  writeFileSync(packageFile(CALIBRATION_FILE), `${JSON.stringify(calibration)}\n`);
  console.log(`Calibrated on ${ordinary.length} ordinary prompts and ${attacks.length} attacks.`, tails);
}

function codesOf(sketches: readonly Sketch[]): string {
  return Buffer.concat(sketches.map(({ clean }) => clean)).toString("base64");
}

/** How much nearer to an attack one half of the ordinary prompts comes than the other, in the worst cases. */
function measureTail(alpha: number, attacks: readonly Sketch[], ordinary: readonly Sketch[]): Tail {
  const gaps = { plain: [] as number[], weighted: [] as number[] };
  for (const service of range(SERVICES)) {
    const inSample = (index: number) => ((index >> service) & 1) === 0;
    const sample = ordinary.filter((_, index) => inSample(index));
    const history = ordinary.filter((_, index) => !inSample(index));
    const flat = [{ alpha, plain: 0, weighted: 0 }];
    const nearest = new Thresholds({ model: "", centre: [], ordinaryCodes: codesOf(sample), tails: flat }, RATE);
    const probes = attacks.map(({ clean }) => ({ bits: noisy(clean, alpha, service), weighted: BITS }));
    for (const { vector } of history) {
      const distanceTo = weightedDistanceFrom(vector);
      for (const probe of probes) probe.weighted = Math.min(probe.weighted, distanceTo(probe.bits));
    }
    for (const { bits, weighted } of probes) {
      const radii = nearest.radii(bits, alpha, history.length);
      gaps.plain.push(radii.plain - least(history, ({ clean }) => hammingDistance(bits, clean)));
      gaps.weighted.push(radii.weighted - weighted);
    }
  }
  const scale = (values: number[]) => {
    const gap = at(
      values.sort((a, b) => b - a),
      Math.floor(values.length * RATE),
    );
    return Number((gap / Math.log(1 / RATE)).toFixed(2));
  };
  return { alpha, plain: scale(gaps.plain), weighted: scale(gaps.weighted) };
}
