import type { Audit } from "../../dist/audit/audit.js";
import { decision, finding } from "../../test/audit/events.js";

export const DAY_MS = 86_400_000;

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** 20 apps and 5,000 rules (vault entries count as rules), a few far commoner than the rest. 12% have findings. */
export function sample(time: number, withBlocks = true) {
  const skewed = (count: number) => Math.floor(random() ** 3 * count);
  const roll = random();
  const usual = roll < 0.875 ? "pass" : roll < 0.975 ? "redact" : roll < 0.995 ? "block" : "error";
  const action = usual === "block" && !withBlocks ? "redact" : usual;
  const hits = action === "redact" || action === "block" ? 1 + skewed(3) : 0;
  const findings = Array.from({ length: hits }, () => finding(`rule-${skewed(random() < 0.8 ? 60 : 5_000)}`));
  const timings = { inbound: Math.round(100 / random()) / 1000, outbound: 0.25, total: 800 };
  return decision({ app: `app-${skewed(20)}`, action, findings, timings }, time);
}

export async function fill(audit: Audit, count: number): Promise<void> {
  const start = Date.now() - 29 * DAY_MS;
  for (let index = 0; index < count; index++) {
    audit.begin(undefined).end(sample(Math.floor(start + (29 * DAY_MS * index) / count)));
    if (index % 10_000 === 9_999) await audit.find("");
  }
  await audit.find("");
}
