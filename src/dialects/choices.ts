import { openAiErrorBody, type ServerEvent, type StreamReader, type WireError } from "./dialect.js";
import type { Frame, Piece } from "./wire/frame.js";
import { indexOr, isObject, type JsonObject, objectsIn } from "./wire/json.js";
import { identityOf } from "./wire/opaque-values.js";

const CHOICES = new Set(["choices"]);

/** What differs between the two APIs whose answers are a list of choices. */
export interface ChoiceFormat {
  readonly chunkObject: string;
  read(frame: Frame, choice: JsonObject, field: string, streamed: boolean): void;
  /** The keys of a choice that carry `text`. `opening` is set if the client has seen nothing of this choice. */
  write(text: string, streamed: boolean, opening: boolean): JsonObject;
}

export function readChoices(frame: Frame, format: ChoiceFormat, streamed: boolean): void {
  const { choices } = frame.value;
  const wellFormed = Array.isArray(choices) && choices.every(isObject);
  frame.collect(frame.value, "", "text", false, wellFormed ? CHOICES : undefined);
  if (!wellFormed) return;
  for (const [position, choice] of choices.entries()) {
    format.read(frame, choice, `choices.${indexOr(choice.index, position)}`, streamed);
  }
}

export function blockedChoices(answer: JsonObject, text: string, format: ChoiceFormat): JsonObject {
  const count = Math.max(1, objectsIn(answer.choices).length);
  const choices = Array.from({ length: count }, (_, index) => blockedChoice(index, format.write(text, false, true)));
  return { ...identityOf(answer), choices };
}

function blockedChoice(index: number, content: JsonObject): JsonObject {
  return { index, ...content, logprobs: null, finish_reason: "content_filter" };
}

export class ChoiceStream implements StreamReader {
  /** By index: whether the provider has finished it. */
  private readonly arrived = new Map<number, boolean>();
  /** By index: whether the client has seen it finished. */
  private readonly released = new Map<number, boolean>();
  private first: JsonObject = {};

  constructor(private readonly format: ChoiceFormat) {}

  get isComplete(): boolean {
    return this.arrived.size > 0 && [...this.arrived.values()].every(Boolean);
  }

  read(frame: Frame): void {
    const { value } = frame;
    // Azure's first chunk has an empty id.
    if (!this.first.id) this.first = value;
    readChoices(frame, this.format, true);
    for (const index of track(value, this.arrived)) frame.closes.push(`choices.${index}`);
    if (value.error || (isObject(value.x_groq) && value.x_groq.error)) frame.ending = "failed";
  }

  sent(event: JsonObject): void {
    track(event, this.released);
  }

  partial(frame: Frame, { holder, key }: Piece, text: string): JsonObject | undefined {
    const [choice, ...others] = objectsIn(frame.value.choices);
    if (!choice || others.length > 0) return undefined;
    const start = { index: choice.index, finish_reason: null };
    if (holder === choice) return { ...frame.value, usage: undefined, choices: [{ ...start, [key]: text }] };
    if (holder !== choice.delta || !isObject(holder)) return undefined;
    const { role } = holder;
    // Some clients join every string of a delta, the role too.
    if (role) frame.document.set(holder, "role", undefined);
    return { ...frame.value, usage: undefined, choices: [{ ...start, delta: { role, [key]: text } }] };
  }

  blocked(text: string): ServerEvent[] {
    const open = [...this.arrived.keys()].filter((index) => !this.released.get(index));
    const choices = (open.length > 0 ? open : [0]).map((index) =>
      blockedChoice(index, this.format.write(text, true, !this.released.has(index))),
    );
    return [{ data: { ...identityOf(this.first), object: this.format.chunkObject, choices } }, { data: "[DONE]" }];
  }

  failed(error: WireError): ServerEvent[] {
    return [{ data: openAiErrorBody(error) }];
  }
}

/** Notes each choice of a chunk, and gives the indexes of those that it finishes. */
function track({ choices }: JsonObject, finished: Map<number, boolean>): number[] {
  const finishing: number[] = [];
  for (let position = 0; Array.isArray(choices) && position < choices.length; position++) {
    const choice: unknown = choices[position];
    if (!isObject(choice)) continue;
    const index = indexOr(choice.index, position);
    if (choice.finish_reason) finishing.push(index);
    if (choice.finish_reason || !finished.has(index)) finished.set(index, Boolean(choice.finish_reason));
  }
  return finishing;
}
