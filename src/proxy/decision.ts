import type { DecisionEvent } from "../audit/decision-event.js";
import { newRequestId } from "../audit/request-id.js";
import type { ErrorCode } from "../base/errors.js";
import { Ledger } from "../guard/ledger.js";
import type { ModelState } from "../models/types.js";
import type { Policy } from "../policy/schema.js";

const round = (value: number) => Math.round(value * 1000) / 1000;

/** Gathers one request's audit event as the request goes. */
export class Decision {
  readonly id = newRequestId();
  readonly ledger = new Ledger();
  readonly timings = { inbound: 0, outbound: 0 };
  stream = false;
  error: ErrorCode | undefined;
  /** The request named a stored response that had been blocked. */
  blockedEarlier = false;
  private readonly time = new Date();
  private readonly started = performance.now();

  async timed<Result>(side: "inbound" | "outbound", work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    try {
      return await work();
    } finally {
      this.timings[side] += performance.now() - start;
    }
  }

  toEvent(app: string, route: string, policy: Policy, status: number, deberta: ModelState): DecisionEvent {
    const { ledger, error, timings } = this;
    const blocked = ledger.blockedBy || this.blockedEarlier;
    return {
      version: 1,
      id: this.id,
      time: this.time.toISOString(),
      app,
      route,
      stream: this.stream,
      policy: policy.name,
      revision: policy.revision,
      mode: policy.mode,
      action: error ? "error" : blocked ? "block" : ledger.changed ? "redact" : "pass",
      status,
      error,
      label: ledger.label,
      hardened: ledger.hardened,
      checks: [...ledger.checks],
      deberta,
      unscanned: [...ledger.unscanned],
      findings: ledger.findings.map((finding) => ({ ...finding, score: round(finding.score) })),
      timings: {
        inbound: round(timings.inbound),
        outbound: round(timings.outbound),
        total: round(performance.now() - this.started),
      },
    };
  }
}
