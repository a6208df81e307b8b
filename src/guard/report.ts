import { z } from "zod";
import type { InjectionLabel } from "../base/finding.js";

export const checkInputSchema = z
  .object({
    prompt: z.string().nullish(),
    role: z.enum(["user", "tool"]).nullish(),
    system: z.string().nullish(),
    response: z.string().nullish(),
    hardened: z.boolean().nullish(),
    policy: z.string().nullish(),
    overrides: z.record(z.string(), z.unknown()).nullish(),
  })
  .refine(
    ({ prompt, response }) => typeof prompt === "string" || typeof response === "string",
    'expected a "prompt", a "response" or both',
  );

export interface CheckInput {
  /** Text on its way to a model. */
  readonly prompt?: string;
  /** Who wrote the prompt: `user`, the default, or a `tool`. */
  readonly role?: "user" | "tool";
  /** The system prompt, so that a response which recites it is found. */
  readonly system?: string;
  /** Text on its way from a model. */
  readonly response?: string;
  /** Checks the response as if the prompt had been suspicious. */
  readonly hardened?: boolean;
  /** The policy's name; `default` if left out. */
  readonly policy?: string;
  /** Settings for this check alone, written as in a policy file. */
  readonly overrides?: Readonly<Record<string, unknown>>;
}

/** Offsets are UTF-16 units into the response, end exclusive. */
export interface ReportedValue {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly score: number;
}

export interface ReportedLeak {
  /** The vault entry's id, or the rule that found a leak of another kind. */
  readonly id: string;
  readonly kind: "vault" | "system-prompt" | "exfiltration";
  readonly method: string;
  readonly score: number;
  readonly start: number;
  readonly end: number;
  readonly location?: string;
}

export interface ReportedInjection {
  readonly label: InjectionLabel;
  /** The likelihood of injection. */
  readonly score: number;
  /** The stage that decided: `rule`, `classifier` or `deberta`, or `none` if no prompt was checked. */
  readonly method: string;
  /** These three are set unless the prompt is SAFE. The offsets are into the prompt. */
  readonly rule?: string;
  readonly start?: number;
  readonly end?: number;
}

export interface Report {
  readonly status: "CLEAN" | "BLOCKED";
  /** What to pass on: the redacted response, or the prompt if there was no response, or the block text. */
  readonly final_text: string;
  readonly findings: {
    readonly injection: ReportedInjection;
    readonly pii: readonly ReportedValue[];
    readonly secrets: readonly ReportedValue[];
    readonly leaks: readonly ReportedLeak[];
  };
  readonly hardened: boolean;
  readonly policy: string;
  readonly revision: string;
}
