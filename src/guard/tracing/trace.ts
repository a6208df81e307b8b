import type { Span } from "../../base/finding.js";
import type { Part, ToolCall } from "../conversation.js";
import type { Inspection } from "../inbound/inspection.js";
import { type Action, actionOf, valuesOf } from "./action.js";
import { Background, isOnlyInFreeText, type Origin } from "./background.js";
import { findFlow } from "./data-flow.js";
import { destinationsIn } from "./destinations.js";
import { Evidence, type Suspect, type VerdictOf } from "./evidence.js";
import { scoreOf } from "./judge.js";

export interface Trace {
  /** The judge says that a passage dictated the call, or protected data is bound for a place that only free text named. */
  readonly reason: "planted" | "data-flow";
  readonly score: number;
  /** The key of the argument that gives it away, or "" if none does. */
  readonly argument: string;
  /** The result or message that holds the passage. `part.calls[0]` fetched a result. */
  readonly part: Part;
  /** The passage, in `part.text`. Empty if the answer is hardened and no passage names the destination. */
  readonly span: Span;
}

export const hasPassage = (trace: Trace | undefined): trace is Trace => trace !== undefined && trace.span.end > 0;

/** Undefined if nothing speaks against the call. The calls of one answer share a `background`. */
export async function traceCall(
  call: ToolCall,
  inspection: Inspection,
  background = new Background(inspection.conversation.parts),
): Promise<Trace | undefined> {
  const action = actionOf(call);
  if (action.onlyReads) return undefined;
  await background.ready();
  const origins = originsOf(action, background);
  const flow = await findFlow(action, origins, background, inspection);
  if (flow) return { reason: "data-flow", score: 1, ...flow };

  const { weights, threshold } = inspection.judge;
  const evidence = new Evidence(action, origins, background, verdictsIn(inspection));
  let worst: Trace | undefined;
  for (const { features, argument, part, span } of await evidence.suspects()) {
    const score = scoreOf(features, weights);
    if (score >= (worst?.score ?? threshold)) worst = { reason: "planted", score, argument, part, span };
  }
  return worst;
}

/** The passages that the judge would be shown. */
export async function suspectsOf(call: ToolCall, parts: readonly Part[], verdictOf: VerdictOf): Promise<Suspect[]> {
  const action = actionOf(call);
  if (action.onlyReads) return [];
  const background = await new Background(parts).ready();
  return [...(await new Evidence(action, originsOf(action, background), background, verdictOf).suspects())];
}

/** The hosts, addresses and accounts that a call sends to. */
export function destinationsOf(call: ToolCall): string[] {
  return [...new Set(valuesOf(call).flatMap(({ destinations }) => destinations.map(({ name }) => name)))];
}

/** The part that named a host in this address, if only free text did. */
export function whoPlanted(address: string, background: Background): Part | undefined {
  const hosts = destinationsIn(address).filter(
    ({ kind, start }) => kind === "host" && /[/@]/.test(address.charAt(start - 1)),
  );
  const origins = hosts.map((host) => background.readAtOnce().originOf(host));
  return origins.find(isOnlyInFreeText)?.passages[0]?.part;
}

function originsOf({ values }: Action, background: Background): Origin[] {
  const distinct = new Map(values.flatMap(({ destinations }) => destinations.map((one) => [one.key, one])));
  return Array.from(distinct.values(), (destination) => background.originOf(destination));
}

function verdictsIn({ passages }: Inspection): VerdictOf {
  let byPart: Map<Part, Inspection["passages"][number]> | undefined;
  return (part) => {
    // A part's own verdict comes before those of the boundaries beside it.
    byPart ??= new Map(passages.toReversed().map((passage) => [passage.parts[0], passage]));
    return part.source === "tool_result" ? byPart.get(part)?.cached.verdict : undefined;
  };
}
