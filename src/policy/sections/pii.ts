import { z } from "zod";
import { findingAction, pattern, score } from "./fields.js";
import { PII_TYPES } from "./pii-types.js";

export const piiSection = z
  .strictObject({
    enabled: z.boolean().default(true),
    threshold: score.default(0.4),
    action: findingAction.default("redact").describe("For every type that `types` does not list."),
    types: z.record(z.string(), findingAction).default({}),
    patterns: z.array(z.strictObject({ type: z.string().min(1), pattern, score: score.default(1) })).default([]),
    allowed_values: z.array(z.string()).default([]),
    allow_echo: z
      .enum(["none", "user", "request"])
      .default("none")
      .describe("Lets an answer repeat values that the user typed, or that the request held outside assistant turns."),
    allow_examples_in_code: z.boolean().default(true).describe("Reserved example addresses pass inside code."),
  })
  .superRefine(({ types, patterns }, context) => {
    const known = new Set([...PII_TYPES, ...patterns.map(({ type }) => type)]);
    for (const type of Object.keys(types).filter((name) => !known.has(name))) {
      const message = `"${type}" is neither a built-in type (see docs/pii.md) nor the type of one of pii.patterns`;
      context.addIssue({ code: "custom", path: ["types", type], message });
    }
  });

export type PiiSettings = z.output<typeof piiSection>;
