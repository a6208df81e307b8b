import type { TextKind } from "../guard/outbound/ruling.js";
import type { Dialect, ServerEvent, StreamReader, WireError } from "./dialect.js";
import type { Frame, Piece } from "./wire/frame.js";
import { indexOr, isObject, type JsonObject, stringOr } from "./wire/json.js";
import { identityOf } from "./wire/opaque-values.js";
import { PromptReader } from "./wire/prompt-reader.js";
import { sourceOfRole } from "./wire/roles.js";

const ERROR_TYPES: Readonly<Record<number, string>> = {
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  503: "overloaded_error",
  504: "timeout_error",
};
const STREAMED_KEYS = new Set(["text", "thinking", "content"]);
const NO_USAGE = { input_tokens: 0, output_tokens: 0 };

function errorBody({ status, message }: WireError): JsonObject {
  const type = ERROR_TYPES[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
  return { type: "error", error: { type, message } };
}

function kindOf({ type }: JsonObject): TextKind {
  if (type === "tool_use") return "call";
  if (type === "thinking") return "signed";
  return stringOr(type).endsWith("_tool_use") ? "record" : "text";
}

/**
 * Reads a message's blocks in order. Citations cut a sentence into several text blocks, which clients join, so each
 * run of text blocks is one text.
 */
class Blocks {
  private readonly kinds = new Map<number, TextKind>();
  private run = "text.0";

  start(frame: Frame, block: JsonObject, index: number, streamed: boolean): void {
    this.kinds.set(index, kindOf(block));
    if (block.type === "tool_use") frame.holdsToEnd = true;
    if (block.type !== "text") {
      this.endRun(frame);
      this.run = `text.${index + 1}`;
    }
    this.read(frame, block, index, streamed);
  }

  /** Reads a block, or a delta of one. */
  read(frame: Frame, block: JsonObject, index: number, streamed: boolean): void {
    const field = `content.${index}`;
    const kind = this.kinds.get(index) ?? "text";
    for (const key in block) {
      if (typeof block[key] !== "string") frame.collectKey(block, key, field, kind);
      else if (key === "text" && kind === "text") frame.add(block, key, this.run, kind, true);
      else if (key === "partial_json") frame.add(block, key, `${field}.input`, kind === "record" ? kind : "call", true);
      else frame.collectKey(block, key, field, kind, streamed && STREAMED_KEYS.has(key));
    }
  }

  endRun(frame: Frame): void {
    frame.closes.push(this.run);
  }
}

function readMessage(frame: Frame, message: JsonObject): void {
  for (const key in message) {
    const value = message[key];
    if (key === "content" && Array.isArray(value) && value.every(isObject)) {
      const blocks = new Blocks();
      for (const [index, block] of value.entries()) blocks.start(frame, block, index, false);
    } else frame.collectKey(message, key, "", "text");
  }
}

export function anthropicMessage(like: JsonObject, content: JsonObject[], stopReason: string | null): JsonObject {
  const { id, model, usage } = identityOf(like);
  const stop = { stop_reason: stopReason, stop_sequence: null };
  return { id, type: "message", role: "assistant", model, content, ...stop, usage: usage ?? NO_USAGE };
}

/** The events that add one text block to a message, and end the message. */
export function closingEvents(index: number, pieces: readonly string[], stopReason: string): JsonObject[] {
  return [
    { type: "content_block_start", index, content_block: { type: "text", text: "" } },
    ...pieces.map((text) => ({ type: "content_block_delta", index, delta: { type: "text_delta", text } })),
    { type: "content_block_stop", index },
    { type: "message_delta", delta: { stop_reason: stopReason, stop_sequence: null }, usage: { output_tokens: 0 } },
    { type: "message_stop" },
  ];
}

class MessageStream implements StreamReader {
  isComplete = false;
  private readonly blocks = new Blocks();
  private message: JsonObject = {};
  private sentStart = false;
  private sentBlocks = 0;
  private openBlock: unknown;

  read(frame: Frame): void {
    const { value } = frame;
    const index = indexOr(value.index);
    for (const key in value) {
      const inner = value[key];
      if (key === "message" && isObject(inner)) {
        this.message = inner;
        readMessage(frame, inner);
      } else if (key === "content_block" && isObject(inner)) {
        this.blocks.start(frame, inner, index, true);
      } else if (key === "delta" && isObject(inner) && value.type === "content_block_delta") {
        this.blocks.read(frame, inner, index, true);
      } else frame.collectKey(value, key, "", "text");
    }
    if (value.type === "content_block_stop") frame.closes.push(`content.${index}`);
    if (value.type === "message_delta") this.blocks.endRun(frame);
    if (value.type === "message_stop") frame.ending = "complete";
    if (value.type === "error") frame.ending = "failed";
  }

  sent({ type, index }: JsonObject): void {
    if (type === "message_start") this.sentStart = true;
    if (type === "content_block_stop") this.openBlock = undefined;
    if (type !== "content_block_start") return;
    this.sentBlocks++;
    this.openBlock = index;
  }

  partial({ value }: Frame, { holder, key }: Piece, text: string): JsonObject | undefined {
    return holder === value.delta ? { ...value, delta: { ...holder, [key]: text } } : undefined;
  }

  blocked(text: string): ServerEvent[] {
    const events = closingEvents(this.sentBlocks, [text], "refusal");
    if (this.openBlock !== undefined) events.unshift({ type: "content_block_stop", index: this.openBlock });
    if (!this.sentStart) events.unshift({ type: "message_start", message: anthropicMessage(this.message, [], null) });
    return events.map((data) => ({ event: stringOr(data.type), data }));
  }

  failed(error: WireError): ServerEvent[] {
    return [{ event: "error", data: errorBody(error) }];
  }
}

export const anthropic: Dialect = {
  readRequest: (document) =>
    new PromptReader(document).readConversation("messages", sourceOfRole).readOtherFields("messages"),
  readAnswer: (frame) => readMessage(frame, frame.value),
  blockedAnswer: (answer, text) => anthropicMessage(answer, [{ type: "text", text }], "refusal"),
  openStream: () => new MessageStream(),
  errorBody,
};
