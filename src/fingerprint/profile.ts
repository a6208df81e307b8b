import { createHash } from "node:crypto";
import type { EmbeddingProfile } from "../models/types.js";

/** Fingerprints can be compared only if all of this is equal. */
export interface Profile extends EmbeddingProfile {
  /** A digest of the mean embedding that was subtracted, or `none`. */
  readonly centre: string;
}

export function profileOf({ model, revision, precision }: EmbeddingProfile, centre: readonly number[]): Profile {
  const digest = createHash("sha256").update(JSON.stringify(centre)).digest("hex").slice(0, 16);
  return { model, revision, precision, centre: centre.length > 0 ? digest : "none" };
}

/** Equal for equal profiles, and valid JSON. */
export function profileText({ model, revision, precision, centre }: Profile): string {
  return JSON.stringify({ model, revision, precision, centre });
}
