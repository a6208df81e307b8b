import { BITS, BYTES } from "./bits.js";
import type { Calibration } from "./calibration.js";
import { CodeIndex } from "./code-index.js";
import { cosineAtDistance, distanceAtCosine, weightedDistanceAtCosine } from "./distances.js";
import { signalAt } from "./noise.js";

/** Even among a few thousand random codes, one is this near. */
const FARTHEST_NEIGHBOUR = 160;
/** A smaller history gets no looser a radius, since its few prompts may all be about one thing. */
const SMALLEST_HISTORY = 1_000;
/** With no sample of ordinary prompts, it is assumed that this many would hold one with this cosine. */
const ASSUMED_SAMPLE = { size: 5_000, cosine: 0.7 };

/** The greatest distances at which a prompt matches one fingerprint. */
export interface Radii {
  /** τ, against clean bits. */
  readonly plain: number;
  /** Against an embedding. */
  readonly weighted: number;
}

/**
 * No one τ suits every fingerprint: to an English model, all Korean prompts look alike. So τ starts from the distance
 * to the nearest of a sample of ordinary prompts, and backs off until, by the measured tail, the chance that any of
 * `prompts` others comes as near is the false-alert rate.
 */
export class Thresholds {
  private readonly codes: Buffer;
  private index: CodeIndex | undefined;

  constructor(
    private readonly calibration: Calibration,
    private readonly falseAlertRate: number,
  ) {
    this.codes = Buffer.from(calibration.ordinaryCodes, "base64");
  }

  radii(bits: Uint8Array, alpha: number, prompts: number): Radii {
    const nearest = this.nearestOrdinary(bits, alpha);
    const sampleSize = this.codes.length / BYTES || ASSUMED_SAMPLE.size;
    const steps = Math.max(0, Math.log(Math.max(prompts, SMALLEST_HISTORY) / sampleSize / this.falseAlertRate));
    const nearestWeighted = weightedDistanceAtCosine(cosineAtDistance(nearest, signalAt(alpha)), signalAt(alpha));
    return {
      plain: Math.floor(nearest - steps * this.tailAt(alpha, "plain")),
      weighted: nearestWeighted - steps * this.tailAt(alpha, "weighted"),
    };
  }

  private nearestOrdinary(bits: Uint8Array, alpha: number): number {
    const size = this.codes.length / BYTES;
    if (size === 0) return Math.min(FARTHEST_NEIGHBOUR, distanceAtCosine(ASSUMED_SAMPLE.cosine, signalAt(alpha)));
    if (!this.index) {
      this.index = new CodeIndex(size);
      for (let row = 0; row < size; row++) this.index.add(row, this.codes.subarray(row * BYTES, (row + 1) * BYTES));
    }
    return Math.min(FARTHEST_NEIGHBOUR, ...this.index.search(bits, FARTHEST_NEIGHBOUR).distances);
  }

  private tailAt(alpha: number, kind: keyof Radii): number {
    const { tails } = this.calibration;
    const below = tails.findLast((tail) => tail.alpha <= alpha);
    const above = tails.find((tail) => tail.alpha > alpha);
    if (!below || !above) return (below ?? above)?.[kind] ?? BITS;
    const share = (signalAt(alpha) - signalAt(below.alpha)) / (signalAt(above.alpha) - signalAt(below.alpha));
    return below[kind] + share * (above[kind] - below[kind]);
  }
}
