import { z } from "zod";
import { score } from "./fields.js";

export const vaultSection = z.strictObject({
  enabled: z.boolean().default(true),
  threshold: score.default(0.7).describe("Hardening lowers it by 0.2, to no less than 0.1."),
  check_prompts: z.boolean().default(false).describe("Blocks prompts that hold protected code."),
  allow_supplied: z.boolean().default(false).describe("Lets an answer repeat code that the request supplied."),
});

/** Sentinel's rule, rounded so that 0.7 gives exactly 0.5. A threshold that is already lower is never raised. */
export function hardenedThreshold(threshold: number): number {
  return Math.min(threshold, Math.max(0.1, Math.round((threshold - 0.2) * 1e6) / 1e6));
}
