import type { Prompt } from "../guard/prompt.js";
import type { Frame, Piece } from "./wire/frame.js";
import type { JsonObject } from "./wire/json.js";
import type { JsonDocument } from "./wire/json-document.js";

export interface ServerEvent {
  readonly event?: string | undefined;
  readonly data: JsonObject | "[DONE]";
}

export interface WireError {
  readonly status: number;
  readonly code: string;
  readonly message: string;
}

/** One API: where its text lives, how it streams, and how it says "blocked". It scans nothing. */
export interface Dialect {
  readRequest(document: JsonDocument): Prompt;
  /** Finds the texts of a whole answer. */
  readAnswer(frame: Frame): void;
  /** What to send in place of a whole answer, or undefined if this answer has no room for a block text. */
  blockedAnswer(answer: JsonObject, text: string): JsonObject | undefined;
  /** Whether a whole answer may be sound or a picture, which then passes unscanned. */
  readonly answersWithMedia?: boolean;
  openStream(): StreamReader;
  errorBody(error: WireError): JsonObject;
}

/** Follows one stream, both as it arrives and as it is released. */
export interface StreamReader {
  read(frame: Frame): void;
  /** Whether the stream may end here with no closing event. */
  readonly isComplete: boolean;
  /** Notes an event that the client has now seen. */
  sent(event: JsonObject): void;
  /** An event that carries only the start of a frame's one piece, if the API allows that. */
  partial(frame: Frame, piece: Piece, text: string): JsonObject | undefined;
  /** Ends the stream as blocked, closing whatever the client has seen opened. */
  blocked(text: string): ServerEvent[];
  failed(error: WireError): ServerEvent[];
}

export function openAiErrorBody({ status, code, message }: WireError): JsonObject {
  return { error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code } };
}
