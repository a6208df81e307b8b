import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { AuditHealth } from "./audit-types.js";
import type { DecisionEvent } from "./decision-event.js";

const CHECK_SECONDS = [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
const REQUEST_SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300];

export interface Metrics {
  count(event: DecisionEvent): void;
  text(health: AuditHealth): Promise<string>;
}

export function createMetrics(): Metrics {
  const registry = new Registry();
  const named = <Label extends string>(name: string, help: string, ...labelNames: Label[]) => ({
    name: `sidecar_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const requests = new Counter(
    named("requests_total", "Requests, by what was decided.", "app", "route", "mode", "action", "label", "status"),
  );
  const errors = new Counter(named("errors_total", "Requests that failed, by error code.", "code"));
  const findings = new Counter(named("findings_total", "Findings.", "app", "side", "kind", "rule", "action"));
  const unscanned = new Counter(named("unscanned_total", "Requests with content that passed unread.", "content"));
  const added = new Histogram({
    ...named("added_latency_seconds", "Time that the checks added to a request."),
    buckets: CHECK_SECONDS,
  });
  const duration = new Histogram({
    ...named("request_duration_seconds", "Time from a request's arrival to the end of its answer."),
    buckets: REQUEST_SECONDS,
  });
  const storeUp = new Gauge(named("store_up", "1 while the store works."));
  const buffered = new Gauge(named("audit_buffered_events", "Audit events waiting for the store."));
  const dropped = new Counter(named("audit_dropped_events_total", "Audit events that a sink never got.", "sink"));

  return {
    count(event) {
      const { app, route, mode, action, label, status, timings } = event;
      requests.inc({ app, route, mode, action, label, status });
      if (event.error) errors.inc({ code: event.error });
      for (const { side, kind, rule, action } of event.findings) {
        // Vault entries and threats are too many to be labels.
        findings.inc({ app, side, kind, rule: kind === "vault" || kind === "threat" ? kind : rule, action });
      }
      for (const content of event.unscanned) unscanned.inc({ content });
      added.observe((timings.inbound + timings.outbound) / 1000);
      duration.observe(timings.total / 1000);
    },
    text(health) {
      storeUp.set(health.storeError === null ? 1 : 0);
      buffered.set(health.buffered);
      dropped.reset();
      for (const [sink, count] of Object.entries(health.dropped)) dropped.inc({ sink }, count);
      return registry.metrics();
    },
  };
}
