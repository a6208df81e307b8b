import { execFileSync } from "node:child_process";
import { SIDECAR, startSidecar, stop } from "./gateways.ts";
import { median } from "./load.ts";
import type { Bench } from "./options.ts";
import { memoryMiB } from "./processes.ts";

const RUNS = 7;

async function medianMs(work: () => unknown, afterwards?: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
    await afterwards?.();
  }
  return Math.round(median(times));
}

export async function startup({ provider }: Bench): Promise<void> {
  let sidecar = await startSidecar(provider);
  const idleMiB = memoryMiB(sidecar.processes);
  await stop(sidecar);
  const run = (...args: string[]) => medianMs(() => execFileSync(process.execPath, args, { cwd: sidecar.folder }));
  const serve = (folder?: string) =>
    medianMs(
      async () => (sidecar = await startSidecar(provider, { folder })),
      () => stop(sidecar),
    );
  console.table({
    "node with no program, ms": await run("-e", ""),
    "sidecar --help, ms": await run(SIDECAR, "--help"),
    "serve until ready, new store, ms": await serve(),
    "serve until ready, restart, ms": await serve(sidecar.folder),
    "memory when ready, MiB": idleMiB,
  });
}
