import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGuard } from "../../dist/index.js";
import { type Gateway, SIDECAR, type SidecarGateway, startSidecar, stop } from "./gateways.ts";
import { CHAT, drive, rounded } from "./load.ts";
import type { Bench } from "./options.ts";
import { shapedText } from "./shapes.ts";
import { nextPrompt, type Pair, serialTag } from "./traffic.ts";

const LARGE = 100_000;

const APIS: Readonly<Record<string, (text: string) => object>> = {
  [CHAT]: (content) => ({ messages: [{ role: "user", content }] }),
  "/v1/responses": (input) => ({ input }),
  "/v1/messages": (content) => ({ messages: [{ role: "user", content }] }),
};

interface Size {
  /** One exchange, as text. */
  readonly pair: () => Pair;
  /** Makes the provider give an answer of the same size. */
  readonly mock?: object;
}

async function timeLibrary({ folder }: SidecarGateway, { pair }: Size, seconds: number): Promise<number> {
  const guard = await createGuard({ config: join(folder, "sidecar.yaml") });
  let milliseconds = 0;
  // The first round warms up.
  for (let round = 0; round < 2; round++) {
    let checks = 0;
    const start = performance.now();
    for (; performance.now() < start + seconds * 1000; checks++) await guard.check(pair());
    milliseconds = (performance.now() - start) / checks;
  }
  await guard.close();
  return milliseconds;
}

/** Start-up included. */
function timeCommand({ folder }: SidecarGateway, { pair, mock }: Size): number {
  const rows = Array.from({ length: mock ? 100 : 5000 }, () => JSON.stringify(pair()));
  writeFileSync(join(folder, "rows.jsonl"), rows.join("\n"));
  const start = performance.now();
  execFileSync(process.execPath, [SIDECAR, "scan", "--jsonl", "rows.jsonl"], { cwd: folder, stdio: "ignore" });
  return (performance.now() - start) / rows.length;
}

/** Milliseconds for one prompt and its answer, through everything that a user can call. */
export async function interfaces({ options, provider, pairs }: Bench): Promise<void> {
  const seconds = options.seconds / 2;
  const long = shapedText("prose", LARGE, pairs);
  let row = 0;
  const sizes: Record<string, Size> = {
    "ordinary, ms": {
      pair: () => ({ prompt: nextPrompt(pairs), response: pairs[row++ % pairs.length]?.response ?? "" }),
    },
    "100 kB each way, ms": {
      pair: () => ({ prompt: long + serialTag(), response: long }),
      mock: { shape: "prose", size: LARGE },
    },
  };
  const table: Record<string, Record<string, number>> = {};
  const add = async (name: string, time: (size: Size) => Promise<number> | number) => {
    table[name] = {};
    for (const [column, size] of Object.entries(sizes)) table[name][column] = rounded(await time(size));
  };
  const cpuMs = async (gateway: Gateway, path: string, body: () => object) => {
    const load = { connections: 4, seconds, path, body: () => JSON.stringify(body()) };
    await drive(gateway, load);
    return 1000 / (await drive(gateway, load)).perCpuSecond;
  };
  const throughApi = (gateway: Gateway, path: string, stream: boolean) => (size: Size) =>
    cpuMs(gateway, path, () => ({ model: "mock", ...APIS[path]?.(size.pair().prompt), stream, mock: size.mock }));

  const sidecar = await startSidecar(provider);
  for (const path of Object.keys(APIS)) {
    await add(`${path}, whole`, throughApi(sidecar, path, false));
    await add(`${path}, streamed`, throughApi(sidecar, path, true));
  }
  await add("/api/check", ({ pair }) => cpuMs({ ...sidecar, origin: sidecar.adminOrigin }, "/api/check", pair));
  await stop(sidecar);
  await add("createGuard()", (size) => timeLibrary(sidecar, size, seconds));
  await add("sidecar scan", (size) => timeCommand(sidecar, size));

  const variants = [
    { name: "masking on", policy: { masking: { enabled: true } } },
    { name: "coding-agent", policy: { extends: "coding-agent" } },
    ...(options.postgres ? [{ name: "PostgreSQL", config: { store: options.postgres } }] : []),
  ];
  for (const setup of variants) {
    const variant = await startSidecar(provider, setup);
    await add(`${CHAT}, ${setup.name}`, throughApi(variant, CHAT, false));
    await stop(variant);
  }
  console.table(table);
}
