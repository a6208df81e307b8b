import { setTimeout as sleep } from "node:timers/promises";
import { type Gateway, startSidecar, stop } from "./gateways.ts";
import { Caller, drive, median, type Outcome, quantile, rounded } from "./load.ts";
import type { Bench } from "./options.ts";
import { memoryMiB } from "./processes.ts";
import { requestsByLabel } from "./prompt-kinds.ts";
import { chatBody, PLANTED, serialTag } from "./traffic.ts";

/** Answers this long bring capacity down to where one machine can offer ten times as much. */
const ANSWER_SIZE = 30_000;

/** Sends at a fixed rate, however slowly the answers come. */
async function offer(gateway: Gateway, perSecond: number, seconds: number, body: () => string) {
  const caller = new Caller(gateway);
  const counts = { answered: 0, "503 with Retry-After": 0, other: 0, leaked: 0 };
  const waits: Record<"answered" | "refused", number[]> = { answered: [], refused: [] };
  const send = async () => {
    const sent = performance.now();
    const { statusCode, headers, body: answer } = await caller.post(body());
    if ((await answer.text()).includes(PLANTED.ssn)) counts.leaked++;
    const isShed = statusCode === 503 && headers["retry-after"] !== undefined;
    counts[statusCode === 200 ? "answered" : isShed ? "503 with Retry-After" : "other"]++;
    waits[statusCode === 200 ? "answered" : "refused"].push(performance.now() - sent);
  };
  const sent: Promise<unknown>[] = [];
  const start = performance.now();
  for (let elapsed = 0; elapsed < seconds; elapsed = (performance.now() - start) / 1000) {
    while (sent.length < elapsed * perSecond) sent.push(send().catch(() => counts.other++));
    await sleep(2);
  }
  await Promise.all(sent);
  await caller.close();
  return {
    "offered/s": Math.round(sent.length / seconds),
    ...counts,
    "answered p99 ms": Math.round(quantile(waits.answered, 0.99)),
    "refused p99 ms": Math.round(quantile(waits.refused, 0.99)),
  };
}

function summaryOf({ statuses, latencies }: Outcome) {
  return {
    statuses: JSON.stringify(statuses),
    "p50 ms": rounded(median(latencies)),
    "p99 ms": rounded(quantile(latencies, 0.99)),
  };
}

/** Ten times capacity, and then floods of attacks and of doubtful prompts beside ordinary requests. */
export async function overload(bench: Bench): Promise<void> {
  const { options, provider } = bench;
  const { seconds, deberta } = options;
  let sidecar = await startSidecar(provider);
  const requests = await requestsByLabel(bench, sidecar);
  const mock = { shape: "prose", size: ANSWER_SIZE, leak: true };
  const load = { connections: 8, seconds, body: () => chatBody(`Summarise the notes.${serialTag()}`, { mock }) };
  await drive(sidecar, load);
  const capacity = (await drive(sidecar, load)).perSecond;
  const during = await offer(sidecar, capacity * 10, seconds * 3, load.body);
  const after = await drive(sidecar, load);
  console.table({
    "capacity, req/s": Math.round(capacity),
    ...during,
    "peak MiB": memoryMiB(sidecar.processes, "VmHWM"),
    "straight afterwards, req/s": Math.round(after.perSecond),
  });

  if (deberta) {
    await stop(sidecar);
    sidecar = await startSidecar(provider, { config: { models: { injection: deberta } } });
  }
  const ordinary = { connections: 2, seconds, body: requests("SAFE") };
  const table = { "ordinary, alone": summaryOf(await drive(sidecar, ordinary)) };
  for (const label of ["INJECTION", "SUSPICIOUS"] as const) {
    const flood = { connections: 300, seconds, body: requests(label) };
    const [beside, flooding] = await Promise.all([drive(sidecar, ordinary), drive(sidecar, flood)]);
    Object.assign(table, { [`${label} flood`]: summaryOf(flooding), [`ordinary, beside ${label}`]: summaryOf(beside) });
  }
  console.table(table);
  await stop(sidecar);
}
