import type { TextKind } from "../../guard/outbound/ruling.js";
import { isBase64, isEncodedImage } from "./attachments.js";
import { fieldUnder } from "./field-names.js";
import { type Holder, indexOr, isHolder, isObject, type JsonObject, type Key, stringOr, valueAt } from "./json.js";
import type { JsonDocument } from "./json-document.js";
import { isOpaque } from "./opaque-values.js";

/** One text in a frame, and the place that it came from. */
export interface Piece {
  readonly holder: Holder;
  readonly key: Key;
  readonly text: string;
  readonly kind: TextKind;
  readonly field: string;
  /** Whether later frames continue it. Pieces of one text have the same field. */
  readonly streamed: boolean;
}

export interface Place {
  readonly holder: JsonObject;
  readonly key: string;
}

/** Offsets into a text, which must move when the text is redacted. */
export interface Citation {
  readonly annotation: JsonObject;
  /** The object that holds the text, or the field of a streamed one. */
  readonly about: JsonObject | string;
}

/** Beside a text, these repeat it or the prompt in a form that cannot be redacted. */
const COPY_KEYS = new Set(["logprobs", "token_ids", "prompt_token_ids", "prompt_logprobs"]);
/** Debugging aids, which repeat the prompt and may repeat the answer. */
const ECHO_KEYS = new Set(["prompt_text", "__verbose", "debug"]);
/** A model or a tool chose the keys under these too, so each is read as its JSON. */
const ARGUMENT_KEYS = new Set(["arguments", "input", "action", "actions", "operation", "attributes"]);

/** One event of a stream, or a whole answer: its texts, and what it means for the texts before it. */
export class Frame {
  readonly value: JsonObject;
  readonly pieces: Piece[] = [];
  readonly copies: Place[] = [];
  readonly citations: Citation[] = [];
  /** The streamed texts in or under these fields are complete. */
  readonly closes: string[] = [];
  /** From this frame on, nothing is released until the answer has ended. */
  holdsToEnd = false;
  /** Set on the last frame: whether the answer is complete or the provider gave up. */
  ending: "complete" | "failed" | undefined;
  /** Content that nobody can scan. */
  unscanned: "image" | "audio" | "token_ids" | undefined;

  constructor(
    readonly document: JsonDocument,
    readonly event?: string,
  ) {
    this.value = document.value;
  }

  toString(): string {
    return this.document.toString();
  }

  /** Adds one string, or one object that is read as its JSON. */
  add(holder: Holder, key: Key, field: string, kind: TextKind, streamed = false): void {
    const value = valueAt(holder, key);
    const text = isHolder(value) ? JSON.stringify(value) : stringOr(value);
    if (text !== "") this.pieces.push({ holder, key, text, kind, field, streamed });
  }

  /** Finds every text in an object, known field or not, but for the keys that the dialect has read itself. */
  collect(object: JsonObject, field: string, kind: TextKind, streamed = false, skip?: ReadonlySet<string>): void {
    for (const key in object) if (!skip?.has(key)) this.collectKey(object, key, field, kind, streamed);
  }

  collectKey(object: JsonObject, key: string, parent: string, kind: TextKind, streamed = false): void {
    const value = object[key];
    if (typeof value === "string" ? value === "" || isOpaque(object, key, value) : !isHolder(value)) return;
    if (kind === "text" && COPY_KEYS.has(key)) {
      if (Array.isArray(value) && value.length === 0) return;
      this.copies.push({ holder: object, key });
      if (key !== "logprobs") this.unscanned = "token_ids";
    } else if (kind === "text" && ECHO_KEYS.has(key)) {
      this.copies.push({ holder: object, key });
      this.collectValue(object, key, fieldUnder(parent, key), "echo", false);
    } else if (typeof value === "string" && isEncodedImage(object, key, value)) this.unscanned = "image";
    else {
      const field = fieldUnder(parent, key);
      if (isArguments(kind) && ARGUMENT_KEYS.has(key)) this.add(object, key, field, kind, streamed);
      else if (kind === "text" && key === "annotations")
        this.collectAnnotations(object, key, field, streamed ? `${parent}.content` : object);
      else this.collectValue(object, key, field, isSigned(object, kind) ? "signed" : kind, streamed && key !== "name");
    }
  }

  /** Sound says what its transcript does, and goes if that is redacted. */
  addSound(holder: JsonObject, key: string, field: string): void {
    this.unscanned = "audio";
    if (isBase64(holder[key])) this.copies.push({ holder, key });
    else this.collectKey(holder, key, field, "text");
  }

  collectAnnotations(holder: JsonObject, key: string, field: string, about: Citation["about"]): void {
    for (const item of [holder[key]].flat().filter(isObject)) {
      this.citations.push({ annotation: isObject(item.url_citation) ? item.url_citation : item, about });
    }
    this.collectValue(holder, key, field, "text", false);
  }

  private collectValue(holder: Holder, key: Key, field: string, kind: TextKind, streamed: boolean): void {
    const value = valueAt(holder, key);
    if (typeof value === "string") this.add(holder, key, field, kind, streamed);
    else if (isObject(value)) this.collect(value, field, kind, streamed);
    else if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const item: unknown = value[index];
        if (typeof item === "number") continue;
        // The items of a list are separate texts, and a later frame continues the one with the same index.
        const itemField = streamed ? `${field}.${indexOr(isObject(item) && item.index, index)}` : field;
        this.collectValue(value, index, itemField, kind, streamed);
      }
    }
  }
}

/** Texts of these kinds may be JSON, so nothing is known of them until they are complete. */
export function isArguments(kind: TextKind): boolean {
  return kind === "call" || kind === "record";
}

/** Gateways pass on Anthropic's thinking, whose signature comes only with its last piece. */
function isSigned(object: JsonObject, kind: TextKind): boolean {
  if (kind !== "text") return false;
  if (object.type === "thinking") return typeof object.thinking === "string";
  return (
    object.type === "reasoning.text" && Boolean(object.signature || stringOr(object.format).startsWith("anthropic"))
  );
}
