import type { TextKind } from "../../guard/outbound/ruling.js";
import { openAiErrorBody, type ServerEvent, type StreamReader, type WireError } from "../dialect.js";
import { fieldUnder } from "../wire/field-names.js";
import type { Frame, Piece } from "../wire/frame.js";
import { indexOr, isObject, type JsonObject, stringOr } from "../wire/json.js";
import { bareResponse, blockItem, kindOfItem, readResponse, textItemEvents } from "./items.js";
import { ReleasedOutput } from "./released-output.js";

const ENDINGS: ReadonlyMap<string, Frame["ending"]> = new Map([
  ["response.completed", "complete"],
  ["response.incomplete", "complete"],
  ["response.failed", "failed"],
  ["error", "failed"],
]);
const CALL_DELTAS = new Set(["function_call_arguments", "custom_tool_call_input", "shell_call_command"]);

export class ResponseStream implements StreamReader {
  readonly isComplete = false;
  private readonly kinds = new Map<number, TextKind>();
  private readonly released = new ReleasedOutput();
  private response: JsonObject = {};
  private sentStart = false;
  private lastSequence = -1;

  read(frame: Frame): void {
    const { value } = frame;
    const type = stringOr(value.type);
    const index = indexOr(value.output_index);
    const item = `output.${index}`;
    const position = indexOr(value.content_index ?? value.summary_index ?? value.command_index);
    // Keyed by position, since some servers change an item's id from one event to the next.
    const fieldOf = (name: string) => `${fieldUnder(item, name)}.${position}`;
    const stage = type.lastIndexOf(".");
    const name = type.slice("response.".length, stage).replace(".", "_");
    if (isObject(value.item)) this.kinds.set(index, kindOfItem(value.item));
    const kind = CALL_DELTAS.has(name) ? "call" : (this.kinds.get(index) ?? "text");
    frame.holdsToEnd = kind === "call";

    for (const key in value) {
      const inner = value[key];
      if (key === "response" && isObject(inner)) {
        this.response = inner;
        readResponse(frame, inner);
      } else if (key === "delta" && type === "response.audio.delta") frame.addSound(value, key, item);
      else if (key === "delta" && typeof inner === "string") frame.add(value, key, fieldOf(name), kind, true);
      else if (key === "delta") frame.collectKey(value, key, fieldOf(name), kind, true);
      else if (key === "annotation")
        frame.collectAnnotations(value, key, `${item}.annotations`, fieldOf("output_text"));
      else if (key === "part" && isObject(inner) && type.endsWith(".added")) {
        const deltaName = inner.type === "summary_text" ? "reasoning_summary_text" : stringOr(inner.type);
        for (const partKey in inner) {
          const opensText = (partKey === "text" || partKey === "refusal") && typeof inner[partKey] === "string";
          if (opensText) frame.add(inner, partKey, fieldOf(deltaName), kind, true);
          else frame.collectKey(inner, partKey, item, kind);
        }
      } else frame.collectKey(value, key, item, kind);
    }
    if (type.endsWith(".done"))
      frame.closes.push(name === "output_item" || name.endsWith("_part") ? item : fieldOf(name));
    frame.ending = ENDINGS.get(type) ?? (value.error && !type ? "failed" : undefined);
  }

  sent(event: JsonObject): void {
    this.sentStart ||= event.type === "response.created";
    this.lastSequence = indexOr(event.sequence_number, this.lastSequence);
    this.released.note(event);
  }

  partial({ value }: Frame, { holder, key }: Piece, delta: string): JsonObject | undefined {
    return holder === value && key === "delta" ? { ...value, delta } : undefined;
  }

  blocked(text: string): ServerEvent[] {
    const item = blockItem(this.response, text);
    const { items } = this.released;
    const start = { type: "response.created", response: bareResponse(this.response, "in_progress", []) };
    return this.numbered([
      ...(this.sentStart ? [] : [start]),
      ...this.released.close(),
      ...textItemEvents(item, items.length, [text]),
      { type: "response.incomplete", response: bareResponse(this.response, "incomplete", [...items, item]) },
    ]);
  }

  /** Some SDKs read the flat fields and others the nested object. */
  failed(error: WireError): ServerEvent[] {
    return this.numbered([
      { type: "error", code: error.code, message: error.message, param: null, ...openAiErrorBody(error) },
    ]);
  }

  private numbered(events: readonly JsonObject[]): ServerEvent[] {
    return events.map((event) => ({
      event: stringOr(event.type),
      data: { ...event, sequence_number: ++this.lastSequence },
    }));
  }
}
