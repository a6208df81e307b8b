import { createParser, type EventSourceMessage } from "eventsource-parser";
import { SidecarError } from "../../base/errors.js";
import type { ServerEvent, StreamReader, WireError } from "../../dialects/dialect.js";
import type { Frame } from "../../dialects/wire/frame.js";
import { MEGABYTE } from "../bodies.js";
import { type AnswerScan, openQueue, parseFrame } from "./answer-scan.js";
import type { FrameQueue } from "./frame-queue.js";
import { formatEvent } from "./server-events.js";

/** An event's name is passed on unscanned, so it must look like one. */
const EVENT_NAME = /^[a-z_.]{1,80}$/;

/** Turns the provider's bytes into what the client may see. It does no I/O. */
export class StreamRelay {
  /** Set once the stream has had its last event, after which the rest of the provider's is not wanted. */
  isOver = false;
  private readonly reader: StreamReader;
  private readonly queue: FrameQueue;
  private readonly decoder = new TextDecoder();
  private readonly parser;
  private events: EventSourceMessage[] = [];
  private output = "";

  constructor(private readonly scan: AnswerScan) {
    this.reader = scan.dialect.openStream();
    this.queue = openQueue(scan);
    this.parser = createParser({
      maxBufferSize: scan.limits.held_mb * MEGABYTE,
      onEvent: (event) => this.events.push(event),
      onError: ({ type }) => {
        if (type !== "max-buffer-size-exceeded") return;
        throw new SidecarError("upstream_invalid", 'An event of the stream is too large ("limits.held_mb").');
      },
    });
  }

  feed(bytes: Uint8Array): Promise<string> {
    return this.read(this.decoder.decode(bytes, { stream: true }));
  }

  /** For when the provider's body has ended. Some end it with no closing event, or no blank line after the last. */
  async finish(): Promise<string> {
    this.output = await this.read(`${this.decoder.decode()}\n\n`);
    if (!this.isOver) {
      if (!this.reader.isComplete) throw new SidecarError("upstream_invalid", "The provider's stream ended early.");
      await this.end("");
    }
    return this.flush();
  }

  /** Ends the stream with an error. What is still held is dropped. */
  fail(error: WireError): string {
    this.close(this.reader.failed(error));
    return this.flush();
  }

  /** Plain deltas, which are nearly all frames, are scanned together at the end of a read. */
  private async read(text: string): Promise<string> {
    this.parser.feed(text);
    const { events } = this;
    this.events = [];
    for (const { event, data } of events) {
      if (this.isOver) break;
      if (data.startsWith("[DONE]")) await this.end(formatEvent({ data: "[DONE]" }));
      else if (data.trim() !== "") {
        const frame = parseFrame(data, this.scan.limits, event && EVENT_NAME.test(event) ? event : undefined);
        this.reader.read(frame);
        const preparing = this.scan.beforeScan(frame);
        if (preparing) await preparing;
        if (!this.queue.append(frame)) await this.accept(frame);
      }
    }
    if (!this.isOver) await this.releaseAfter(this.queue.scanAppended());
    return this.flush();
  }

  private async accept(frame: Frame): Promise<void> {
    // A failure drops what is held, so what came before it is released first.
    if (frame.ending === "failed") await this.releaseAfter(this.queue.scanAppended());
    if (!this.isOver) await this.releaseAfter(this.queue.add(frame));
    if (frame.ending) this.isOver = true;
  }

  private async releaseAfter(scanning: Promise<void>): Promise<void> {
    await scanning;
    const blockText = this.scan.blockText();
    if (blockText) this.close(this.reader.blocked(await blockText));
    else this.release();
  }

  private async end(lastEvent: string): Promise<void> {
    await this.releaseAfter(this.queue.end());
    if (!this.isOver) this.output += lastEvent;
    this.isOver = true;
  }

  private release(): void {
    for (let frame = this.queue.take(); frame; frame = this.queue.take()) {
      this.reader.sent(frame.value);
      this.output += formatEvent({ event: frame.event, data: frame.toString() });
    }
    // Nothing follows these, so the reader need not know of them.
    for (const frame of this.queue.takeRest())
      this.output += formatEvent({ event: frame.event, data: frame.toString() });
    this.queue.takePart((frame, { piece }, text) => {
      const data = this.reader.partial(frame, piece, text);
      if (!data) return false;
      this.reader.sent(data);
      this.output += formatEvent({ event: frame.event, data });
      return true;
    });
  }

  private close(events: readonly ServerEvent[]): void {
    this.output += events.map(formatEvent).join("");
    this.isOver = true;
  }

  private flush(): string {
    const { output } = this;
    this.output = "";
    return output;
  }
}
