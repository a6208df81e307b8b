// Finds the remedies for a stored decision, or for an example in the playground.
import type { DecisionEvent, RecordedFinding } from "../audit/decision-event.js";
import { SidecarError } from "../base/errors.js";
import { contentOf } from "../checking/play.js";
import { chat } from "../dialects/openai/chat.js";
import { type JsonObject, jsonOrText, stringOr } from "../dialects/wire/json.js";
import type { Inspection } from "../guard/inbound/inspection.js";
import { destinationsOf } from "../guard/tracing/trace.js";
import { overlay } from "../policy/policy-files.js";
import { structuredText } from "../text/structured-text.js";
import type { Advice, CheckInput, FindingAdvice, TrialInput } from "./api-types.js";
import type { AdminParts } from "./parts.js";
import { setUpTrial } from "./playground.js";
import { filesOfPolicy } from "./policies.js";
import { proposalsFor, remedyOf } from "./remedies.js";

/** Each remedy costs a run of the checks. */
const MOST_FINDINGS_TRIED = 10;

/** Written for the policy as it is now, which is where they would be pasted. */
export async function adviceOnDecision({ policies }: AdminParts, event: DecisionEvent): Promise<Advice> {
  const policy = policies.get(event.policy);
  const distinct = new Map(actedOn(event.findings).map((one) => [`${one.side} ${one.kind} ${one.rule}`, one]));
  return {
    policy: policy.name,
    file: (await filesOfPolicy(policies.folder, policy.name)).policy,
    findings: Array.from(distinct.values(), (finding) => ({
      finding,
      remedies: proposalsFor({ ...finding, policy, hardened: event.hardened }).map(remedyOf),
    })),
  };
}

/** Here the text is at hand, so each setting is tried, and offered only if the finding goes. */
export async function adviceOnTrial(parts: AdminParts, input: TrialInput): Promise<Advice> {
  const { example, enforced } = setUpTrial(parts, input);
  const run = async (settings = {}) => {
    const overrides = overlay(enforced, settings);
    return (await parts.checker.playExample({ ...example, policy: input.policy, overrides })).inspection;
  };
  const inspection = await run();
  const { policy, ledger } = inspection;
  const findings: FindingAdvice[] = [];
  for (const finding of actedOn(ledger.findings).slice(0, MOST_FINDINGS_TRIED)) {
    const text = textOf(finding, inspection, example);
    const remedies = [];
    for (const proposal of proposalsFor({ ...finding, policy, hardened: ledger.hardened, text })) {
      const after = proposal.settings && (await run(proposal.settings).catch(unlessInvalid));
      const isMended = after && !actedOn(after.ledger.findings).some((other) => isSame(finding, other));
      if (isMended || (!proposal.settings && proposal.page !== "playground")) remedies.push(remedyOf(proposal));
    }
    findings.push({ finding, remedies });
  }
  return { policy: policy.name, file: (await filesOfPolicy(parts.policies.folder, policy.name)).policy, findings };
}

const actedOn = (findings: readonly RecordedFinding[]) => findings.filter(({ action }) => action !== "allow");

/** A text may give a setting that no policy accepts, such as a host that is none. */
function unlessInvalid(error: unknown): undefined {
  if (!(error instanceof SidecarError && error.code === "invalid_input")) throw error;
  return undefined;
}

/** A block that has become a hardening is mended, and a hardening that is still one is not. */
function isSame(before: RecordedFinding, after: RecordedFinding): boolean {
  const overlaps = (before.start ?? 0) <= (after.end ?? 0) && (after.start ?? 0) <= (before.end ?? 0);
  return before.kind === after.kind && before.field === after.field && before.action === after.action && overlaps;
}

function textOf(finding: RecordedFinding, { conversation }: Inspection, example: CheckInput): string | undefined {
  const { side, kind, field, start, end } = finding;
  const text =
    side === "answer" ? answerTextAt(field, example) : conversation.parts.find((part) => part.field === field)?.text;
  if (!text) return undefined;
  if (kind === "tool-call")
    return destinationsOf({ id: "", name: finding.trace?.tool ?? "", arguments: jsonOrText(text) }).join("\n");
  const isReadAsWritten = kind === "injection" || field.endsWith(".content");
  return (isReadAsWritten ? text : structuredText(text).text).slice(start, end);
}

function answerTextAt(field: string, { response, messages }: CheckInput): string {
  const answer: JsonObject = { content: response, ...messages?.at(-1) };
  const [, index] = /\.tool_calls\.(\d+)/.exec(field) ?? [];
  return index ? stringOr(chat.request.callsIn(answer)[Number(index)]?.arguments) : contentOf(answer);
}
