import { readFile } from "node:fs/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { messageOf, SidecarError } from "../../base/errors.js";
import { packageFile } from "../../base/package-files.js";
import { FEATURE_COUNT } from "./features.js";

export const SHIPPED_CLASSIFIER = packageFile("models/injection-classifier.bin");

/** The scores that training ties to false-alarm rates. They are the policy's default thresholds. */
export const ANCHOR_SCORES = { suspicious: 0.3, injection: 0.9 } as const;

export type HeadName = "user" | "tool";

export function byHead<Value>(make: (head: HeadName) => Value): Record<HeadName, Value> {
  return { user: make("user"), tool: make("tool") };
}

const calibration = z.object({
  /** The margins that give the anchor scores. */
  suspicious: z.number(),
  injection: z.number(),
  /** A longer text has more windows to go wrong in, so its margin drops by this much each time its length doubles. */
  lengthPenalty: z.number(),
});
export type Calibration = z.output<typeof calibration>;

export interface Head {
  /** In steps of `WEIGHT_STEP`. */
  readonly weights: Int16Array;
  readonly calibration: Calibration;
}
export type Classifier = Readonly<Record<HeadName, Head>>;

export const WEIGHT_STEP = 1 / 512;
/** Texts up to this many characters have no length penalty. */
const SHORT_TEXT = 300;
/** The penalty stops growing here, so that padding cannot hide an attack. */
const LONG_TEXT = 20_000;

/** How much higher than a short text's a text's margin must be to get the same score. */
export function lengthAllowance(textLength: number, { lengthPenalty }: Pick<Calibration, "lengthPenalty">): number {
  return lengthPenalty * Math.log2(Math.min(Math.max(SHORT_TEXT, textLength), LONG_TEXT) / SHORT_TEXT);
}

const logit = (score: number): number => Math.log(score / (1 - score));

export function scoreOf(margin: number, textLength: number, calibration: Calibration): number {
  const { suspicious, injection } = calibration;
  const position = (margin - lengthAllowance(textLength, calibration) - suspicious) / (injection - suspicious);
  const [low, high] = [logit(ANCHOR_SCORES.suspicious), logit(ANCHOR_SCORES.injection)];
  return 1 / (1 + Math.exp(-(low + position * (high - low))));
}

const FILE_TYPE = "guardrail-sidecar injection classifier";
/** Changes whenever the features do, since weights mean nothing under other features. */
const FORMAT = `${FILE_TYPE} 2`;
const header = z.object({ format: z.literal(FORMAT), user: calibration, tool: calibration });

/** A gzip of one line of JSON, then each head's weights as little-endian 16-bit integers. */
export function encodeClassifier({ user, tool }: Classifier): Buffer {
  const line = `${JSON.stringify({ format: FORMAT, user: user.calibration, tool: tool.calibration })}\n`;
  return gzipSync(
    Buffer.concat([Buffer.from(line), ...[user, tool].map(({ weights }) => Buffer.from(weights.buffer))]),
  );
}

const unpacked = (file: Buffer): Buffer => gunzipSync(file, { maxOutputLength: FEATURE_COUNT * 8 });

/** Whether these are weights, of this version or another. */
export function isClassifierFile(file: Buffer): boolean {
  try {
    return unpacked(file).includes(FILE_TYPE);
  } catch {
    return false;
  }
}

export async function readClassifier(path = SHIPPED_CLASSIFIER): Promise<Classifier> {
  const file = await readFile(path).catch((error: unknown) => {
    throw new SidecarError("invalid_config", `Cannot read the classifier ${path}: ${messageOf(error)}`);
  });
  try {
    const bytes = unpacked(file);
    const lineEnd = bytes.indexOf("\n") + 1;
    const { user, tool } = header.parse(JSON.parse(bytes.toString("utf8", 0, lineEnd)));
    const { buffer } = new Uint8Array(bytes.subarray(lineEnd));
    return {
      user: { calibration: user, weights: new Int16Array(buffer, 0, FEATURE_COUNT).slice() },
      tool: { calibration: tool, weights: new Int16Array(buffer, FEATURE_COUNT * 2, FEATURE_COUNT).slice() },
    };
  } catch (cause) {
    const message = `${path} is not a classifier that this version can read. Make it again with \`sidecar train\`.`;
    throw new SidecarError("invalid_config", message, { cause });
  }
}
