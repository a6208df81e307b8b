import { readFileSync } from "node:fs";
import { packageFile } from "../base/package-files.js";

/** How quickly false matches thin out at one α: by a factor of e for each so many bits of distance. */
export interface Tail {
  readonly alpha: number;
  readonly plain: number;
  readonly weighted: number;
}

/** What was measured on ordinary prompts with one embedding model. `bench/fingerprint/calibrate.ts` writes it. */
export interface Calibration {
  readonly model: string;
  /** The mean embedding. */
  readonly centre: readonly number[];
  /** The clean bits of a sample, back to back, in base64. */
  readonly ordinaryCodes: string;
  /** In rising order of α. */
  readonly tails: readonly Tail[];
}

export const CALIBRATION_FILE = "models/fingerprint/all-MiniLM-L6-v2.json";

/** Another model gets no centre and no sample. */
export function loadCalibration(model: string): Calibration {
  const shipped = JSON.parse(readFileSync(packageFile(CALIBRATION_FILE), "utf8")) as Calibration;
  return shipped.model === model ? shipped : { model, centre: [], ordinaryCodes: "", tails: shipped.tails };
}
