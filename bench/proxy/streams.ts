import { setTimeout as sleep } from "node:timers/promises";
import { type Gateway, startBareProxy, startSidecar, stop } from "./gateways.ts";
import { Caller, drive, median, quantile, rounded } from "./load.ts";
import type { Bench } from "./options.ts";
import { cpuSeconds, loopDelayMs, memoryMiB } from "./processes.ts";
import { chatBody, nextPrompt } from "./traffic.ts";

const PAUSE_MS = 20;
const TIMED_ANSWERS = 200;
const TEXT_CHUNK = /"content":"[^"]/g;

/** When the `count`th chunk with text in it arrived, in milliseconds from the request. */
async function timeToChunk(caller: Caller, prompt: string, count: number): Promise<number | undefined> {
  const start = performance.now();
  const { body } = await caller.post(chatBody(prompt, { stream: true, mock: { pauseMs: PAUSE_MS, mostChunks: 60 } }));
  let seen = 0;
  for await (const chunk of body) {
    seen += String(chunk).match(TEXT_CHUNK)?.length ?? 0;
    if (seen >= count) return performance.now() - start;
  }
  return undefined;
}

async function firstText({ provider, pairs }: Bench, sidecar: Gateway): Promise<void> {
  const [direct, guarded] = [new Caller(provider), new Caller(sidecar)];
  const lags: number[] = [];
  for (let answer = 0; answer < TIMED_ANSWERS; answer++) {
    const prompt = nextPrompt(pairs);
    const [second, first] = await Promise.all([timeToChunk(direct, prompt, 2), timeToChunk(guarded, prompt, 1)]);
    if (first !== undefined && second !== undefined) lags.push(first - second);
  }
  await Promise.all([direct.close(), guarded.close()]);
  console.log(`First text, after the provider's second chunk (chunks are ${PAUSE_MS} ms apart):`);
  console.table([
    {
      "p50 ms": rounded(median(lags), 1),
      "p90 ms": rounded(quantile(lags, 0.9), 1),
      "within 10 ms %": rounded((lags.filter((lag) => lag <= 10).length / lags.length) * 100, 1),
    },
  ]);
}

async function crowd({ options, pairs }: Bench, gateway: Gateway, count: number) {
  const caller = new Caller(gateway);
  let chunks = 0;
  let isOver = false;
  const listen = async (_: unknown, index: number) => {
    await sleep((index / count) * 3000);
    while (!isOver) {
      const { body } = await caller.post(chatBody(nextPrompt(pairs), { stream: true, mock: { pauseMs: PAUSE_MS } }));
      body.on("data", (bytes: Buffer) => {
        for (let at = bytes.indexOf("data: "); at >= 0; at = bytes.indexOf("data: ", at + 100)) chunks++;
      });
      await new Promise((resolve) => body.on("error", resolve).on("end", resolve));
    }
  };
  const listeners = Promise.allSettled(Array.from({ length: count }, listen));
  await sleep(6000);
  await loopDelayMs(gateway.processes);
  const [chunksBefore, cpuBefore, start] = [chunks, cpuSeconds(gateway.processes), performance.now()];
  await sleep(options.seconds * 2000);
  const delivered = chunks - chunksBefore;
  const result = {
    gateway: gateway.name,
    streams: count,
    "chunks/s each": rounded(delivered / count / ((performance.now() - start) / 1000), 1),
    "CPU µs a chunk": rounded(((cpuSeconds(gateway.processes) - cpuBefore) / delivered) * 1e6, 1),
    "loop delay p99 ms": rounded(await loopDelayMs(gateway.processes), 1),
    MiB: memoryMiB(gateway.processes),
  };
  isOver = true;
  await caller.close();
  await listeners;
  return result;
}

/** How soon a stream's text starts, and how many paced streams one process carries. */
export async function streams(bench: Bench): Promise<void> {
  const { provider, pairs, options } = bench;
  const [bare, sidecar] = [await startBareProxy(provider), await startSidecar(provider)];
  const body = () => chatBody(nextPrompt(pairs), { stream: true });
  await drive(sidecar, { connections: 4, seconds: options.seconds, body });
  await firstText(bench, sidecar);
  const results = [];
  for (const count of [500, 1000])
    for (const gateway of [bare, sidecar]) results.push(await crowd(bench, gateway, count));
  console.table(results);
  await stop(bare, sidecar);
}
