import { type Dispatcher, Pool } from "undici";
import type { Gateway } from "./gateways.ts";
import { cpuSeconds } from "./processes.ts";

export const CHAT = "/v1/chat/completions";

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export const median = (values: readonly number[]) => quantile(values, 0.5);

export const rounded = (value: number, digits = 2) => Number(value.toFixed(digits));

/** An app's connections to one gateway. */
export class Caller {
  private readonly pool: Pool;
  private readonly headers: Record<string, string>;

  constructor(gateway: Gateway) {
    this.pool = new Pool(gateway.origin, { connectTimeout: 60_000 });
    this.headers = { "content-type": "application/json", authorization: "Bearer none", ...gateway.headers };
  }

  post(body: string | Buffer, path = CHAT, signal?: AbortSignal): Promise<Dispatcher.ResponseData> {
    return this.pool.request({ method: "POST", path, headers: this.headers, body, signal });
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

export interface Load {
  readonly connections: number;
  readonly seconds: number;
  readonly body: () => string | Buffer;
  readonly path?: string;
}

export interface Outcome {
  /** Of the requests that were answered or blocked, in milliseconds. */
  readonly latencies: readonly number[];
  readonly statuses: Readonly<Record<number, number>>;
  readonly perSecond: number;
  readonly perCpuSecond: number;
}

/** Each connection sends its next request as soon as it has read the last answer. */
export async function drive(gateway: Gateway, { connections, seconds, body, path }: Load): Promise<Outcome> {
  const caller = new Caller(gateway);
  const latencies: number[] = [];
  const statuses: Record<number, number> = {};
  const cpuBefore = cpuSeconds(gateway.processes);
  const start = performance.now();
  const connection = async () => {
    while (performance.now() < start + seconds * 1000) {
      const request = body();
      const sent = performance.now();
      const { statusCode, body: answer } = await caller.post(request, path);
      await answer.dump({ limit: Number.MAX_SAFE_INTEGER });
      if (statusCode < 500) latencies.push(performance.now() - sent);
      statuses[statusCode] = (statuses[statusCode] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: connections }, connection));
  const elapsed = (performance.now() - start) / 1000;
  const cpu = cpuSeconds(gateway.processes) - cpuBefore;
  await caller.close();
  return { latencies, statuses, perSecond: latencies.length / elapsed, perCpuSecond: latencies.length / cpu };
}
