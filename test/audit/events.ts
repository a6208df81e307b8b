import type { DecisionEvent, RecordedFinding } from "../../src/audit/decision-event.js";
import { newRequestId } from "../../src/audit/request-id.js";

export function finding(rule: string, changes: Partial<RecordedFinding> = {}): RecordedFinding {
  return { side: "answer", kind: "pii", rule, field: "choices.0.content", score: 1, action: "redact", ...changes };
}

export function decision(changes: Partial<DecisionEvent> = {}, time = Date.now()): DecisionEvent {
  return {
    version: 1,
    id: newRequestId(time),
    time: new Date(time).toISOString(),
    app: "default",
    route: "POST /chat/completions",
    stream: false,
    policy: "default",
    revision: "3f9a1c0de2b4",
    mode: "enforce",
    action: "pass",
    status: 200,
    label: "SAFE",
    hardened: false,
    checks: ["rules", "classifier", "pii", "secrets", "vault"],
    deberta: "off",
    unscanned: [],
    findings: [],
    timings: { inbound: 0.125, outbound: 0.375, total: 812.5 },
    ...changes,
  };
}
