import { z } from "zod";
import { SidecarError } from "../base/errors.js";
import { YamlFile } from "../base/yaml-file.js";
import { listPolicyFiles } from "../policy/policy-files.js";
import type { PolicySet } from "../policy/policy-set.js";
import type { CheckInput, Report } from "./report.js";

const expectationSchema = z
  .strictObject({
    status: z.enum(["CLEAN", "BLOCKED"]).optional(),
    label: z.enum(["SAFE", "SUSPICIOUS", "INJECTION"]).optional(),
    final_text: z.string().optional(),
    pii: z.array(z.string()).optional().describe("Every PII type found."),
    secrets: z.array(z.string()).optional().describe("Every secret format found."),
  })
  .refine((expected) => Object.keys(expected).length > 0, "expect at least one thing");

export const policyCasesSchema = z.array(
  z
    .strictObject({
      name: z.string(),
      prompt: z.string().optional(),
      role: z.enum(["user", "tool"]).optional(),
      system: z.string().optional(),
      response: z.string().optional(),
      hardened: z.boolean().optional(),
      expect: expectationSchema,
    })
    .refine(({ prompt, response }) => (prompt ?? response) !== undefined, "a case needs a prompt or a response"),
  "expected a list of cases",
);

export interface PolicyTestResult {
  readonly policy: string;
  readonly name: string;
  /** Empty if the case passed. */
  readonly failures: readonly string[];
}

/** Runs the cases in each `NAME.test.yaml` under the policy NAME, as if it were enforced. */
export async function runPolicyTests(
  policies: PolicySet,
  check: (input: CheckInput) => Promise<Report>,
): Promise<PolicyTestResult[]> {
  const results: PolicyTestResult[] = [];
  for (const { name: policy, path, holdsCases } of await listPolicyFiles(policies.folder)) {
    if (!holdsCases) continue;
    if (!policies.has(policy)) throw new SidecarError("invalid_config", `${path}: no policy named "${policy}"`);
    for (const { name, expect, ...input } of (await YamlFile.read(path)).validate(policyCasesSchema)) {
      const failures = await check({ ...input, policy, overrides: { mode: "enforce" } }).then(
        (report) => compare(expect, report),
        (error: unknown) => (error instanceof SidecarError ? [`not checked: ${error.message}`] : Promise.reject(error)),
      );
      results.push({ policy, name, failures });
    }
  }
  return results;
}

function compare(expected: z.output<typeof expectationSchema>, { status, final_text, findings }: Report): string[] {
  const types = (values: readonly { type: string }[]) => values.map(({ type }) => type);
  const actual = {
    status,
    final_text,
    label: findings.injection.label,
    pii: types(findings.pii),
    secrets: types(findings.secrets),
  };
  const show = (value: unknown) => JSON.stringify(Array.isArray(value) ? [...new Set(value)].sort() : value);
  return (Object.keys(expected) as (keyof typeof actual)[])
    .filter((key) => show(expected[key]) !== show(actual[key]))
    .map((key) => `${key}: expected ${show(expected[key])}, got ${show(actual[key])}`);
}
