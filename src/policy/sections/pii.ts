import { z } from "zod";
import { findingAction, pattern, score } from "./fields.js";

export const piiSection = z.strictObject({
  enabled: z.boolean().default(true),
  threshold: score.default(0.4),
  action: findingAction.default("redact").describe("For every type that `types` does not list."),
  types: z.record(z.string(), findingAction).default({}),
  patterns: z.array(z.strictObject({ type: z.string().min(1), pattern, score: score.default(1) })).default([]),
  allowed_values: z.array(z.string()).default([]),
  allow_echo: z
    .enum(["none", "user", "request"])
    .default("none")
    .describe("Lets an answer repeat values that the user typed, or that any part of the request held."),
  allow_examples_in_code: z.boolean().default(true).describe("Reserved example addresses pass inside code."),
});

export type PiiSettings = z.output<typeof piiSection>;
