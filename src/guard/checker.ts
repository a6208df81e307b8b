import { z } from "zod";
import { applyEdits } from "../base/edits.js";
import { describeIssues, SidecarError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { buildPolicy, overlay } from "../policy/policy-files.js";
import type { PolicySet } from "../policy/policy-set.js";
import type { Policy } from "../policy/schema.js";
import type { Guard } from "./guard.js";
import { Inspection } from "./inbound/inspection.js";
import { Ledger } from "./ledger.js";
import { BLOCK_TEXTS } from "./notices.js";
import { type PolicyTestResult, runPolicyTests } from "./policy-tests.js";
import { EMPTY_PROMPT, PlainText, type Segment } from "./prompt.js";
import { checkInputSchema, type Report, type ReportedInjection } from "./report.js";

/** Checks a prompt and a response that come as plain text, as the proxy would check them on the wire. */
export class Checker {
  constructor(
    private readonly guard: Guard,
    private readonly policies: PolicySet,
  ) {}

  async check(input: unknown): Promise<Report> {
    const { prompt, role, system, response, hardened, ...choice } = validated(() => checkInputSchema.parse(input));
    const policy = this.policyFor(choice.policy ?? "default", choice.overrides);
    const promptText = new PlainText(prompt ?? "");
    const segments: Segment[] = [];
    if (prompt)
      segments.push({
        source: role === "tool" ? "tool_result" : "user",
        field: "prompt",
        turn: 0,
        texts: [promptText],
      });
    if (system) segments.push({ source: "system", field: "system", turn: 0, texts: [new PlainText(system)] });

    const ledger = new Ledger();
    ledger.hardened = hardened ?? false;
    const inspection = new Inspection({ ...EMPTY_PROMPT, segments }, policy, ledger);
    await this.guard.inspect(inspection);

    const found: Finding[] = [];
    let finalText = promptText.current;
    if (typeof response === "string") {
      const answer = this.guard.guardAnswer(inspection, (finding, ruling) => {
        if (ruling !== "allow") found.push(finding);
      });
      const channel = answer.open("response", "text");
      await channel.push(response, true);
      finalText = applyEdits(response, channel.edits);
    }
    // With no response to go on to, a prompt that gave way to a notice was stopped as surely as a refused one.
    const stoppedBy = ledger.findings.find(({ action }) => action === "replace" && typeof response !== "string")?.kind;
    const blockedBy = ledger.blockedBy ?? stoppedBy;
    const enforced = policy.mode === "enforce";
    return {
      status: blockedBy && enforced ? "BLOCKED" : "CLEAN",
      final_text: enforced ? (blockedBy ? BLOCK_TEXTS[blockedBy] : finalText) : (response ?? prompt ?? ""),
      findings: { injection: reportInjection(prompt ? inspection : undefined), ...reportAnswer(found) },
      hardened: ledger.hardened,
      policy: policy.name,
      revision: policy.revision,
    };
  }

  testPolicies(): Promise<PolicyTestResult[]> {
    return runPolicyTests(this.policies, (input) => this.check(input));
  }

  private policyFor(name: string, overrides: unknown): Policy {
    const policy = this.policies.get(name);
    if (!overrides) return policy;
    const { name: _name, revision: _revision, ...settings } = policy;
    return validated(() => buildPolicy(name, overlay(settings, overrides)));
  }
}

function validated<Value>(parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    throw new SidecarError("invalid_input", describeIssues(error));
  }
}

function reportInjection(inspection: Inspection | undefined): ReportedInjection {
  const verdict = inspection?.readings[0]?.cached.verdict;
  if (!verdict) return { label: "SAFE", score: 0, method: "none" };
  const { label, score, method, rule, start, end } = verdict;
  return label === "SAFE" ? { label, score, method } : { label, score, method, rule, start, end };
}

function reportAnswer(found: readonly Finding[]): Omit<Report["findings"], "injection"> {
  const sorted = found.toSorted((a, b) => a.start - b.start);
  const values = (wanted: Finding["kind"]) =>
    sorted
      .filter(({ kind }) => kind === wanted)
      .map(({ rule, start, end, score }) => ({ type: rule, start, end, score }));
  return {
    pii: values("pii"),
    secrets: values("secret"),
    leaks: sorted.flatMap(({ kind, rule, method, score, start, end, location }) =>
      kind === "vault" || kind === "system-prompt" || kind === "exfiltration"
        ? [{ id: rule, kind, method: method ?? kind, score, start, end, location }]
        : [],
    ),
  };
}
