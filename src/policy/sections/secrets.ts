import { z } from "zod";
import { findingAction, pattern } from "./fields.js";

export const secretsSection = z.strictObject({
  enabled: z.boolean().default(true),
  action: findingAction.default("redact").describe("For every format that `types` does not list."),
  types: z.record(z.string(), findingAction).default({}),
  patterns: z.array(z.strictObject({ id: z.string().min(1), pattern })).default([]),
  allowed_values: z.array(z.string()).default([]),
});

export const imagesSection = z.strictObject({
  enabled: z.boolean().default(true),
  action: findingAction.default("redact"),
  allowed_hosts: z.array(z.string()).default([]),
});

export type SecretSettings = z.output<typeof secretsSection>;
export type ImageSettings = z.output<typeof imagesSection>;
