import type { FindingAction } from "../../audit/decision-event.js";
import type { InjectionVerdict } from "../../detectors/injection/injection-detector.js";
import type { Policy } from "../../policy/schema.js";
import { assistantTurnsAfter, type Prompt, type Segment } from "../prompt.js";

/** Without an end to it, every long conversation would be hardened. */
const HARDENS_FOR_TURNS = 2;

export function isNewUserText(segment: Segment, prompt: Prompt): boolean {
  return segment.source === "user" && assistantTurnsAfter(segment, prompt) === 0;
}

export function injectionAction(
  verdict: InjectionVerdict,
  segment: Segment,
  prompt: Prompt,
  policy: Policy,
): FindingAction {
  const isAttack = verdict.label === "INJECTION";
  if (segment.source === "document") return isAttack ? policy.documents.injection : "allow";
  const action = isAttack ? configuredAction(segment, prompt, policy) : "harden";
  if (action === "replace-on-rule" && verdict.method === "rule") return "replace";
  if (action === "block" || action === "replace") return action;
  return stillHardens(verdict, segment, prompt) ? "harden" : "allow";
}

export function stillHardens(verdict: InjectionVerdict, segment: Segment, prompt: Prompt): boolean {
  // These two are part of every turn, wherever they stand in the request.
  const standing = segment.source === "system" || segment.source === "tool_description";
  return (standing && verdict.label === "INJECTION") || assistantTurnsAfter(segment, prompt) < HARDENS_FOR_TURNS;
}

function configuredAction(segment: Segment, prompt: Prompt, { injection: { actions, system_text } }: Policy) {
  switch (segment.source) {
    case "system":
      return system_text === "tool" ? actions.tool_result : actions.system;
    case "tool_result":
    case "tool_description":
      return actions[segment.source];
    default:
      return isNewUserText(segment, prompt) ? actions.user : actions.history;
  }
}
