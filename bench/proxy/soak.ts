import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { readRows } from "../rows.ts";
import { type SidecarGateway, startSidecar, stop } from "./gateways.ts";
import { Caller, CHAT } from "./load.ts";
import type { Bench } from "./options.ts";
import { memoryMiB } from "./processes.ts";
import { requestsByLabel } from "./prompt-kinds.ts";
import { nextPrompt, PLANTED } from "./traffic.ts";

const CONNECTIONS = 16;
const RELOAD_MS = 5000;
/** A stream spells a value over several events, so its texts are joined before the search. */
const TEXT_VALUE = /"(?:content|delta|text)":"((?:[^"\\]|\\.)*)"/g;

function holdsPlantedValue(received: string): boolean {
  const joined = [...received.matchAll(TEXT_VALUE)].map(([, text]) => text).join("");
  return Object.values(PLANTED).some((value) => received.includes(value) || joined.includes(value.slice(0, 9)));
}

async function storedIds({ adminOrigin }: SidecarGateway): Promise<string[]> {
  const { body } = await fetch(`${adminOrigin}/api/decisions/export`);
  const ids: string[] = [];
  for await (const line of createInterface(Readable.from(body ?? []))) ids.push(JSON.parse(line).id);
  return ids;
}

/** Mixed traffic with attacks, leaks, clients that leave and policy edits. It fails on any leak or lost event. */
export async function soak(bench: Bench): Promise<void> {
  const { options, provider, pairs } = bench;
  const sidecar = await startSidecar(provider);
  const attack = (await requestsByLabel(bench, sidecar))("INJECTION");
  const caller = new Caller(sidecar);
  const ids: string[] = [];
  const counts = { requests: 0, "with a planted value": 0, "left early": 0, reloads: 0, leaked: 0 };
  const statuses: Record<number, number> = {};
  const end = Date.now() + options.minutes * 60_000;

  // The periods share no factor, so every mixture comes up.
  async function exchange(turn: number): Promise<void> {
    const [stream, leak, leaves] = [turn % 2 === 0, turn % 5 === 0, turn % 7 === 0];
    const path = turn % 101 === 0 ? CHAT : ([CHAT, "/v1/responses", "/v1/messages"][turn % 3] ?? CHAT);
    const input = [{ role: "user", content: nextPrompt(pairs) }];
    const mock = { leak, ...(stream && { pauseMs: 2, mostChunks: 80 }) };
    const ordinary = { model: "mock", [path === "/v1/responses" ? "input" : "messages"]: input, stream, mock };
    counts["with a planted value"] += Number(leak);
    let received = "";
    try {
      const signal = leaves ? AbortSignal.timeout(turn % 60) : undefined;
      const answer = await caller.post(turn % 101 === 0 ? attack() : JSON.stringify(ordinary), path, signal);
      ids.push(String(answer.headers["x-sidecar-request-id"]));
      statuses[answer.statusCode] = (statuses[answer.statusCode] ?? 0) + 1;
      for await (const chunk of answer.body) received += chunk;
    } catch (error) {
      if (!leaves) throw error;
      counts["left early"]++;
    }
    counts.leaked += Number(holdsPlantedValue(received));
  }

  const reloads = setInterval(() => {
    const threshold = 0.4 + (++counts.reloads % 100) / 10_000;
    writeFileSync(join(sidecar.folder, "policies/default.yaml"), `pii: { threshold: ${threshold} }\n`);
  }, RELOAD_MS);
  const memory: number[] = [];
  const readings = setInterval(() => memory.push(memoryMiB(sidecar.processes)), 60_000);
  const connection = async () => {
    while (Date.now() < end) await exchange(++counts.requests);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  for (const timer of [reloads, readings]) clearInterval(timer);
  await caller.close();
  await sleep(1000);

  const stored = new Set(await storedIds(sidecar));
  await stop(sidecar);
  const logged = readRows<{ id: string; revision: string }>(join(sidecar.folder, "audit.jsonl"));
  const loggedIds = new Set(logged.map(({ id }) => id));
  const lost = [...ids, ...loggedIds].filter((id) => !stored.has(id) || !loggedIds.has(id)).length;
  console.table({
    ...counts,
    statuses: JSON.stringify(statuses),
    "revisions used": new Set(logged.map(({ revision }) => revision)).size,
    "events logged": logged.length,
    "events lost": lost,
  });
  console.log(`MiB each minute: ${memory.join(" ")}`);
  if (counts.leaked + lost > 0) process.exitCode = 1;
}
