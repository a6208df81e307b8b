import { gzipSync } from "node:zlib";
import { type Gateway, startSidecar, stop } from "./gateways.ts";
import { Caller, rounded } from "./load.ts";
import type { Bench } from "./options.ts";
import { cpuSeconds, loopDelayMs, memoryMiB } from "./processes.ts";
import { SHAPES, shapedText } from "./shapes.ts";
import { chatBody, serialTag } from "./traffic.ts";

const HEAP_CAP_MIB = 512;
/** The larger is about a million tokens. */
const SIZES = [400_000, 4_000_000];

async function sendOnce(gateway: Gateway, body: string | Buffer) {
  const caller = new Caller(gateway);
  const [cpuBefore, start] = [cpuSeconds(gateway.processes), performance.now()];
  const { statusCode, body: answer } = await caller.post(body);
  const text = await answer.text();
  const [cpuMs, ms] = [(cpuSeconds(gateway.processes) - cpuBefore) * 1000, performance.now() - start];
  await caller.close();
  return { statusCode, text, ms: Math.round(ms), cpuMs: Math.round(cpuMs) };
}

async function pastTheLimits(sidecar: Gateway): Promise<void> {
  const huge = Buffer.from(chatBody("word ".repeat(20_000_000)));
  const compressed = { ...sidecar, headers: { "content-encoding": "gzip" } };
  const cases: Record<string, [Gateway, string | Buffer]> = {
    "100 MB": [sidecar, huge],
    "100 MB, gzipped": [compressed, gzipSync(huge)],
    "a million levels": [sidecar, `{"messages":${"[".repeat(1e6)}${"]".repeat(1e6)}}`],
    "ten million values": [sidecar, `{"messages":[${"{},".repeat(1e7)}{}]}`],
    "500,000 messages": [
      sidecar,
      JSON.stringify({ messages: Array(500_000).fill({ role: "user", content: "Hello" }) }),
    ],
  };
  const table: Record<string, object> = {};
  for (const [name, [gateway, body]] of Object.entries(cases)) {
    const { statusCode, ms, text } = await sendOnce(gateway, body);
    table[name] = { status: statusCode, ms, message: JSON.parse(text).error?.message };
  }
  console.table(table);
}

/** Each is within the limits, and together they are far more than the heap holds. */
async function largeBodiesAtOnce(sidecar: Gateway, prose: string): Promise<void> {
  const bodies = {
    "60 MB of prose": Buffer.from(chatBody(prose.repeat(Math.floor(60e6 / Buffer.byteLength(JSON.stringify(prose)))))),
    "1.9 million strings": JSON.stringify({ messages: [{ content: Array.from({ length: 1.9e6 }, (_, n) => `${n}`) }] }),
  };
  for (const [name, body] of Object.entries(bodies)) {
    const runs = await Promise.all(Array.from({ length: 12 }, () => sendOnce(sidecar, body)));
    console.log(`Twelve of ${name} at once: ${runs.map(({ statusCode }) => statusCode).sort()}`);
  }
}

/** Under a heap cap: refusals past each limit, and how cost grows below them, on prose and on text built to be slow. */
export async function limits({ provider, pairs }: Bench): Promise<void> {
  const sidecar = await startSidecar(provider, { nodeFlags: [`--max-old-space-size=${HEAP_CAP_MIB}`] });
  await pastTheLimits(sidecar);
  await largeBodiesAtOnce(sidecar, shapedText("prose", 1e6, pairs));
  const table: Record<string, object> = {};
  for (const shape of SHAPES) {
    const question = () => `Go on.${serialTag()}`;
    const bodies: Record<string, (size: number) => string> = {
      prompt: (size) => chatBody(shapedText(shape, size, pairs) + serialTag()),
      answer: (size) => chatBody(question(), { mock: { shape, size } }),
      stream: (size) => chatBody(question(), { stream: true, mock: { shape, size: size / 10 } }),
    };
    const row: Record<string, string | number> = {};
    await loopDelayMs(sidecar.processes);
    for (const [side, body] of Object.entries(bodies)) {
      const runs = [];
      for (const size of SIZES) runs.push(await sendOnce(sidecar, body(size)));
      row[`${side} CPU ms`] = runs
        .map(({ cpuMs, statusCode }) => `${cpuMs}${statusCode === 200 ? "" : ` (${statusCode})`}`)
        .join(" → ");
    }
    table[shape] = { ...row, "loop delay p99 ms": rounded(await loopDelayMs(sidecar.processes), 0) };
  }
  console.log("From 0.4 MB to 4 MB; streams from 40 kB to 400 kB, a token a chunk:");
  console.table(table);
  console.log(`Peak memory: ${memoryMiB(sidecar.processes, "VmHWM")} MiB.`);
  await stop(sidecar);
}
