import { agentBodies } from "./agent-traffic.ts";
import { type Gateway, metricsOf, startBareProxy, startPortkey, startSidecar, stop } from "./gateways.ts";
import { type Load, rounded } from "./load.ts";
import type { Bench } from "./options.ts";
import { startWithPeer } from "./peer.ts";
import { memoryMiB } from "./processes.ts";
import { withRealVault } from "./real-vault.ts";
import { chatBody, nextPrompt } from "./traffic.ts";
import { takeTurns } from "./turns.ts";

const PACED = { stream: true, mock: { pauseMs: 20 } };
const PACED_STREAMS = 500;

/** The default policy with a real vault, beside the peer that each kind of traffic has. */
export async function headline(bench: Bench): Promise<void> {
  const { options, provider, pairs } = bench;
  const { data, seconds } = options;
  const table: Record<string, object> = {};
  const compare = async (
    traffic: string,
    ours: Gateway,
    other: Gateway,
    load: Pick<Load, "body"> & Partial<Load>,
    warmUp?: number,
  ) => {
    console.error(`${traffic}, beside ${other.name}...`);
    const [us, them] = await takeTurns([ours, other], { seconds, ...load }, warmUp);
    if (!us || !them) return;
    table[traffic] = {
      beside: other.name,
      "req/s": `${Math.round(us.perSecond)} : ${Math.round(them.perSecond)}`,
      "×": rounded(us.perSecond / them.perSecond),
      "req/CPU-s": `${Math.round(us.perCpuSecond)} : ${Math.round(them.perCpuSecond)}`,
      "× (CPU)": rounded(us.perCpuSecond / them.perCpuSecond),
      MiB: `${memoryMiB(ours.processes)} : ${memoryMiB(other.processes)}`,
      "status 200 %": `${rounded(us.answered * 100, 1)} : ${rounded(them.answered * 100, 1)}`,
    };
  };
  const chat = () => chatBody(nextPrompt(pairs));
  const sidecar = await startSidecar(provider, withRealVault({ name: "no peers" }));

  if (options.portkey) {
    const portkey = await startPortkey(provider, options.portkey);
    await compare("Chat turns", sidecar, portkey, { body: chat });
    await compare("Agent turns", sidecar, portkey, { body: agentBodies(data) });
    await stop(portkey);
  } else console.log("Give --portkey to compare whole answers with the Portkey gateway.");

  const bare = await startBareProxy(provider);
  await compare("Agent turns, streamed at once", sidecar, bare, { body: agentBodies(data, { stream: true }) });
  // A round ends with its longest answer, so a short one would be mostly idle.
  const paced = { body: agentBodies(data, PACED), connections: PACED_STREAMS, seconds: seconds * 4 };
  await compare("Agent turns, 50 tokens a second", sidecar, bare, paced, 0.5);
  await stop(bare);

  const { ours, peer, threats } = await startWithPeer(bench);
  await compare(`Agent turns, ${threats} threats`, ours, sidecar, { body: agentBodies(data) });
  await compare(`Chat turns, ${threats} threats`, ours, sidecar, { body: chat });
  const metric = await metricsOf(ours);
  const percent = (part: string, whole: string) =>
    rounded((100 * metric(`sidecar_threats_${part}_total`)) / metric(`sidecar_threats_${whole}_total`), 1);

  console.table(table);
  console.log(
    `With a peer, ${percent("live_embedded", "live_checked")}% of windows went on to MiniLM,`,
    `and history covered ${percent("history_covered", "history_offered")}% of texts under this load.`,
  );
  await stop(sidecar, ours, peer);
}
