import * as gateways from "./gateways.ts";
import { drive, median, type Outcome, rounded } from "./load.ts";
import type { Bench } from "./options.ts";
import { memoryMiB } from "./processes.ts";
import { chatBody, nextPrompt } from "./traffic.ts";

const CONNECTIONS = 32;
const ROUNDS = 3;

/** Whole chat answers through each gateway. They take turns, so that a noisy machine treats all alike. */
export async function throughput({ options, provider, pairs }: Bench): Promise<void> {
  const { portkey, litellm, presidio, seconds } = options;
  const sidecar = await gateways.startSidecar(provider);
  const contenders = [provider, await gateways.startBareProxy(provider), sidecar];
  if (portkey) contenders.push(await gateways.startPortkey(provider, portkey));
  if (litellm) contenders.push(await gateways.startLiteLlmWithFilter(provider, litellm));
  if (litellm && presidio) contenders.push(await gateways.startLiteLlmWithPresidio(provider, litellm, presidio));

  const body = () => chatBody(nextPrompt(pairs));
  const runs = contenders.map((gateway) => ({ gateway, alone: [] as Outcome[], busy: [] as Outcome[] }));
  // Long enough for V8 to finish optimising.
  for (const { gateway } of runs) await drive(gateway, { connections: CONNECTIONS, seconds: seconds * 2, body });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { gateway, alone, busy } of runs) {
      // While it waited for its turn, V8 gave back memory and compiled code.
      await drive(gateway, { connections: CONNECTIONS, seconds, body });
      busy.push(await drive(gateway, { connections: CONNECTIONS, seconds, body }));
      alone.push(await drive(gateway, { connections: 1, seconds: seconds / 2, body }));
    }
  }

  const results = runs.map(({ gateway, alone, busy }) => ({
    gateway,
    latency: median(alone.flatMap(({ latencies }) => latencies)),
    perSecond: median(busy.map(({ perSecond }) => perSecond)),
    perCpuSecond: median(busy.map(({ perCpuSecond }) => perCpuSecond)),
    answered: median(
      busy.map(({ statuses }) => (statuses[200] ?? 0) / Object.values(statuses).reduce((a, b) => a + b)),
    ),
  }));
  const [direct, , ours] = results;
  if (!direct || !ours) return;
  console.table(
    results.slice(1).map(({ gateway, latency, perSecond, perCpuSecond, answered }) => ({
      gateway: gateway.name,
      "added p50 ms": rounded(latency - direct.latency),
      "req/s": Math.round(perSecond),
      "sidecar ×": rounded(ours.perSecond / perSecond),
      "req/CPU-s": Math.round(perCpuSecond),
      "sidecar × (CPU)": rounded(ours.perCpuSecond / perCpuSecond),
      MiB: memoryMiB(gateway.processes),
      "status 200 %": rounded(answered * 100, 1),
    })),
  );
  await gateways.stop(...contenders.slice(1));
}
