import { createParser, type EventSourceMessage } from "eventsource-parser";
import { SidecarError } from "../../base/errors.js";
import type { ServerEvent, StreamReader, WireError } from "../../dialects/dialect.js";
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

  async feed(bytes: Uint8Array): Promise<string> {
    await this.read(this.decoder.decode(bytes, { stream: true }));
    return this.flush();
  }

  /** For when the provider's body has ended. Some end it with no closing event, or no blank line after the last. */
  async finish(): Promise<string> {
    await this.read(`${this.decoder.decode()}\n\n`);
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

  private async read(text: string): Promise<void> {
    this.parser.feed(text);
    const { events } = this;
    this.events = [];
    for (const { event, data } of events) {
      if (this.isOver) return;
      if (data.startsWith("[DONE]")) await this.end(formatEvent({ data: "[DONE]" }));
      else if (data.trim() !== "") await this.accept(data, event && EVENT_NAME.test(event) ? event : undefined);
    }
  }

  private async accept(data: string, event: string | undefined): Promise<void> {
    const frame = parseFrame(data, this.scan.limits, event);
    this.reader.read(frame);
    const preparing = this.scan.beforeScan(frame);
    if (preparing) await preparing;
    await this.queue.add(frame);
    const blockText = this.scan.blockText();
    if (blockText) return this.close(this.reader.blocked(await blockText));
    this.release();
    if (frame.ending) this.isOver = true;
  }

  private async end(lastEvent: string): Promise<void> {
    await this.queue.end();
    const blockText = await this.scan.blockText();
    if (blockText !== undefined) return this.close(this.reader.blocked(blockText));
    this.release();
    this.output += lastEvent;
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
