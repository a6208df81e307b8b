import type { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { SidecarError } from "../base/errors.js";
import type { Limits } from "../config/sections/proxy.js";
import type { WireError } from "../dialects/dialect.js";
import { decoded, MEGABYTE, readAll } from "./bodies.js";
import type { Client } from "./client.js";
import type { Decision } from "./decision.js";
import { forwardedHeaders } from "./headers.js";
import type { AnswerScan } from "./relay/answer-scan.js";
import { StreamRelay } from "./relay/stream-relay.js";
import { scanWholeAnswer } from "./relay/whole-answer.js";
import { upstreamFailure } from "./upstream/provider.js";
import type { UpstreamAnswer } from "./upstream/upstream.js";

/** How long a finished stream's last bytes may take, which lets its connection be used again. */
const LINGER_MS = 1000;

/** After this much of a stream at once, other requests get a turn. */
const BURST_BYTES = 16_384;

export async function readAnswer({ body, headers }: UpstreamAnswer, limits: Limits): Promise<Buffer> {
  // A full batch of embeddings, written as decimals, is several times the size of any prompt.
  const most = limits.held_mb * MEGABYTE * 4;
  try {
    return await readAll(decoded(body, headers["content-encoding"]), (size) => {
      if (size > most)
        throw new SidecarError("upstream_invalid", 'The answer is too large to scan ("limits.held_mb").');
    });
  } catch (error) {
    throw upstreamFailure(error);
  }
}

/** Calls `onChunk` for each chunk in turn, until the body ends or it returns false. */
async function eachChunk(body: Readable, onChunk: (chunk: Buffer) => Promise<boolean>): Promise<void> {
  const chunks = body.iterator({ destroyOnReturn: false });
  for (;;) {
    const { done, value } = await chunks.next().catch((error: unknown) => Promise.reject(upstreamFailure(error)));
    if (done) return;
    if (!(await onChunk(value))) return void (await chunks.return?.());
    if (value.length >= BURST_BYTES) await nextTurn();
  }
}

/** Takes one answer from the provider to the client. */
export class AnswerDelivery {
  private relay: StreamRelay | undefined;

  constructor(
    private readonly answer: UpstreamAnswer,
    private readonly client: Client,
    private readonly decision: Decision,
  ) {
    // The content type decides, not the request: a provider may ignore "stream" or spell it differently.
    decision.stream = answer.statusCode < 400 && /^\s*text\/event-stream/i.test(String(answer.headers["content-type"]));
    // A failure is raised where the body is read, which may not have begun yet.
    answer.body.on("error", () => {});
  }

  async scanned(scan: AnswerScan): Promise<void> {
    const { answer, client, decision } = this;
    if (answer.statusCode >= 300 && answer.statusCode < 400) {
      // An SDK would follow it, and so go round the sidecar.
      throw new SidecarError(
        "upstream_invalid",
        'The provider answered with a redirect. Set "upstream.url" to where it leads.',
      );
    }
    if (this.noteMedia(scan)) return this.unscanned();
    if (decision.stream) return this.scannedStream(new StreamRelay(scan));
    const bytes = await readAnswer(answer, scan.limits);
    const { status, body, isJson } = await decision.timed("outbound", () =>
      scanWholeAnswer(answer.statusCode, bytes, scan),
    );
    const headers = forwardedHeaders(answer.headers);
    if (isJson) headers["content-type"] = "application/json";
    client.send(status, headers, body);
  }

  async unscanned(): Promise<void> {
    await this.copy(this.answer.body, this.answer.headers["content-encoding"]);
    this.client.end();
  }

  /** Passes every byte on as it comes, and scans a copy only to record what would have happened. */
  async shadowed(scan: AnswerScan, onFailure: (error: unknown) => void): Promise<void> {
    const { answer, client, decision } = this;
    if (this.noteMedia(scan)) return this.unscanned();
    const quietly = (work: () => Promise<unknown>) =>
      decision.timed("outbound", work).then(
        () => true,
        (error: unknown) => void onFailure(error),
      );
    if (!decision.stream) {
      const bytes = await readAnswer(answer, scan.limits);
      client.send(answer.statusCode, forwardedHeaders(answer.headers), bytes);
      await quietly(() => scanWholeAnswer(answer.statusCode, bytes, scan));
      return;
    }
    let relay: StreamRelay | undefined;
    let isScanning = await quietly(async () => {
      relay = new StreamRelay(scan);
    });
    await this.copy(this.decodedBody(), undefined, async (chunk) => {
      isScanning &&= await quietly(async () => relay?.isOver || relay?.feed(chunk));
    });
    client.end();
    if (isScanning) await quietly(async () => relay?.finish());
  }

  /** Tells a client whose answer has begun that it failed. A broken stream must never look finished. */
  fail(error: WireError): void {
    if (this.relay) this.client.end(this.relay.fail(error));
    else this.client.breakOff();
  }

  /** Whether the answer is sound or a picture that may pass, which is then recorded as unscanned. */
  private noteMedia({ dialect }: AnswerScan): boolean {
    if (!dialect.answersWithMedia) return false;
    const media = /^(audio|video|image(?!\/svg))\//.exec(String(this.answer.headers["content-type"]))?.[1];
    if (media) this.decision.ledger.unscanned.add(media);
    return media !== undefined;
  }

  private async scannedStream(relay: StreamRelay): Promise<void> {
    const { answer, client, decision } = this;
    const body = this.decodedBody();
    this.relay = relay;
    client.beginStream(answer.statusCode, forwardedHeaders(answer.headers), true);
    await eachChunk(body, async (chunk) => {
      const output = await decision.timed("outbound", () => relay.feed(chunk));
      if (relay.isOver) client.end(output);
      else await client.write(output);
      return !relay.isOver;
    });
    if (!relay.isOver) return client.end(await decision.timed("outbound", () => relay.finish()));
    if (decision.ledger.blockedBy) return client.abort();
    const linger = setTimeout(() => body.destroy(), LINGER_MS).unref();
    body.on("close", () => clearTimeout(linger)).resume();
  }

  private decodedBody(): Readable {
    try {
      return decoded(this.answer.body, this.answer.headers["content-encoding"]);
    } catch (error) {
      throw upstreamFailure(error);
    }
  }

  private async copy(
    body: Readable,
    encoding: string | undefined,
    observe?: (chunk: Buffer) => Promise<void>,
  ): Promise<void> {
    const headers = forwardedHeaders(this.answer.headers);
    if (encoding) headers["content-encoding"] = encoding;
    this.client.beginStream(this.answer.statusCode, headers, false);
    await eachChunk(body, async (chunk) => {
      await this.client.write(chunk);
      await observe?.(chunk);
      return true;
    });
  }
}
