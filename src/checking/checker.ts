import { z } from "zod";
import { describeIssues, SidecarError } from "../base/errors.js";
import { FINDING_KINDS, type LeakKind } from "../base/finding.js";
import type { Limits } from "../config/sections/proxy.js";
import { chat } from "../dialects/openai/chat.js";
import { type JsonObject, jsonOrText, objectsIn, stringOr } from "../dialects/wire/json.js";
import type { ToolCall } from "../guard/conversation.js";
import type { Guard } from "../guard/guard.js";
import type { Inspection } from "../guard/inbound/inspection.js";
import type { Passage } from "../guard/inbound/passages.js";
import { digestToTrust } from "../guard/inbound/trust.js";
import type { Ledger } from "../guard/ledger.js";
import { blockTextOf } from "../guard/notices.js";
import { buildPolicy, overlay } from "../policy/policy-files.js";
import type { PolicySet } from "../policy/policy-set.js";
import type { Policy } from "../policy/schema.js";
import { contentOf, type Played, play, type Turn } from "./play.js";
import { type PolicyTestResult, runPolicyTests } from "./policy-tests.js";
import { checkInputSchema, type Example, type Report, type ReportedCall, type ReportedInjection } from "./report.js";

const SEVERITY = { SAFE: 0, SUSPICIOUS: 1, INJECTION: 2 };

/** Checks a conversation, or a loose prompt and response, as the proxy would check them on the wire. */
export class Checker {
  constructor(
    private readonly guard: Guard,
    private readonly policies: PolicySet,
    private readonly limits: Limits,
  ) {}

  async check(input: unknown): Promise<Report> {
    const example = validated(() => checkInputSchema.parse(input));
    const policy = this.policyFor(example.policy ?? "default", example.overrides);
    const turn = turnOf(example);
    return reportOn(await this.play(turn, policy), turn, Boolean(example.messages));
  }

  /** What the checks make of an example's request, in more detail than a report has. */
  async inspect(input: unknown): Promise<Inspection> {
    const example = validated(() => checkInputSchema.parse(input));
    const policy = this.policyFor(example.policy ?? "default", example.overrides);
    return (await this.play({ request: turnOf(example).request }, policy)).inspection;
  }

  /** The same for a whole example, answer included. */
  playExample(input: unknown): Promise<Played> {
    const example = validated(() => checkInputSchema.parse(input));
    return this.play(turnOf(example), this.policyFor(example.policy ?? "default", example.overrides));
  }

  play(turn: Turn, policy: Policy): Promise<Played> {
    return play(turn, policy, this.guard, this.limits);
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

export function reportOn(
  { inspection, forwarded, delivered, found }: Played,
  turn: Turn,
  isConversation: boolean,
): Report {
  const { policy, ledger, replaced } = inspection;
  const passages = [...inspection.passages, ...inspection.suspects];

  // With no answer to go on to, a prompt that gave way to a notice was stopped as surely as a refused one.
  const blockedBy =
    ledger.blockedBy ?? ledger.findings.find(({ action }) => action === "replace" && !turn.answer)?.kind;
  const enforced = policy.mode === "enforce";
  const asked = ledger.asked && !blockedBy && enforced;
  const [request, answer] = enforced ? [forwarded, delivered] : [turn.request, turn.answer];
  const judged = isConversation ? passages : passages.filter(({ parts }) => parts[0].source !== "system");
  return {
    status: (blockedBy || asked) && enforced ? "BLOCKED" : "CLEAN",
    final_text:
      blockedBy && enforced ? blockTextOf(blockedBy) : contentOf(answer ?? objectsIn(request?.messages).at(-1)),
    findings: {
      injection: reportInjection(judged, isConversation),
      ...reportAnswer(found, isConversation),
      ...(isConversation && { calls: reportCalls(ledger) }),
    },
    ...(isConversation && {
      tool_calls: callsOf(answer),
      replaced: [...new Set(Array.from(replaced, ({ field }) => field))],
    }),
    ...(asked && { asked }),
    ...(ledger.unscanned.size > 0 && { unscanned: [...ledger.unscanned] }),
    hardened: ledger.hardened,
    policy: policy.name,
    revision: policy.revision,
  };
}

function validated<Value>(parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    throw new SidecarError("invalid_input", describeIssues(error));
  }
}

export function turnOf({ messages, tools, system, prompt, role, response, hardened }: Example): Turn {
  const all = messages ?? [
    { role: "system", content: system },
    { role: role ?? "user", content: prompt },
    ...(typeof response === "string" ? [{ role: "assistant", content: response }] : []),
  ];
  const answer = all.at(-1)?.role === "assistant" ? all.at(-1) : undefined;
  return { request: { messages: answer ? all.slice(0, -1) : all, tools }, answer, hardened };
}

function callsOf(answer: JsonObject | undefined): ToolCall[] {
  return chat.request.callsIn(answer ?? {}).map(({ id, name, arguments: written }) => ({
    id: stringOr(id),
    name: stringOr(name),
    arguments: typeof written === "string" ? jsonOrText(written) : written,
  }));
}

function reportCalls({ findings }: Ledger): ReportedCall[] {
  return findings.flatMap(({ rule, action, score, field, trace, start, end }) => {
    const passage = trace?.source ? { passage: { start, end } } : {};
    return trace ? { rule, action, score, field: field.replace("choices.0.", ""), ...trace, ...passage } : [];
  });
}

/** The worst verdict. */
function reportInjection(passages: readonly Passage[], isConversation: boolean): ReportedInjection {
  const rankOf = ({ cached: { verdict } }: Passage) => SEVERITY[verdict.label] + verdict.score / 2;
  const [worst] = passages.toSorted((a, b) => rankOf(b) - rankOf(a));
  if (!worst) return { label: "SAFE", score: 0, method: "none" };
  const { label, score, method, rule, start, end } = worst.cached.verdict;
  if (label === "SAFE") return { label, score, method };
  const [part] = worst.parts;
  const digest = digestToTrust(part, start);
  return {
    label,
    score,
    method,
    rule,
    start,
    end,
    ...(isConversation && { field: part.field }),
    ...(digest && { digest }),
  };
}

function reportAnswer(found: Played["found"], isConversation: boolean): Omit<Report["findings"], "injection"> {
  const listed = (list: string) =>
    found
      .filter(([{ kind }]) => FINDING_KINDS[kind].reportedIn === list)
      .map(([finding, { field, call }]) => {
        const place = isConversation && { field: field.replace("choices.0.", ""), ...(call && { tool: call.name }) };
        return [finding, { start: finding.start, end: finding.end, score: finding.score, ...place }] as const;
      })
      .sort(([a], [b]) => a.start - b.start);
  const values = (list: string) => listed(list).map(([{ rule }, place]) => ({ type: rule, ...place }));
  return {
    pii: values("pii"),
    secrets: values("secrets"),
    leaks: listed("leaks").map(([{ kind, rule, method, location }, place]) => ({
      id: rule,
      kind: kind as LeakKind,
      method: method ?? kind,
      ...place,
      location,
    })),
  };
}
