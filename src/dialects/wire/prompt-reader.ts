import type { Prompt, Segment, Source, Unreadable } from "../../guard/prompt.js";
import { fieldName } from "./field-names.js";
import { type Holder, isObject, type JsonObject, type Key, objectsIn } from "./json.js";
import type { JsonDocument } from "./json-document.js";
import { rejectCaseVariants, SlotCollector } from "./slot-collector.js";

/** What the top-level fields that several APIs share hold. An unknown one is treated as a tool's text. */
const COMMON_FIELDS: ReadonlyMap<string, Source> = new Map([
  ["system", "system"],
  ["instructions", "system"],
  ["chat_template", "system"],
  ["response_format", "tool_description"],
  ["text", "tool_description"],
  ["output_config", "tool_description"],
  ["output_format", "tool_description"],
  ["structured_outputs", "tool_description"],
  ["tool_choice", "tool_description"],
  ["function_call", "tool_description"],
  ["stop", "document"],
  ["stop_sequences", "document"],
]);
const ENUM_FIELDS = new Set(["include", "modalities", "reasoning", "betas"]);

function holdsNumbers(value: unknown): boolean {
  return Array.isArray(value) ? value.some(holdsNumbers) : typeof value === "number";
}

/** Collects a request's strings into segments. A dialect says what its own fields are; the rest is found here. */
export class PromptReader implements Prompt {
  readonly segments: Segment[] = [];
  readonly unreadable = new Set<Unreadable>();
  readonly toolNames: string[] = [];
  assistantTurns = 0;
  continuesStoredTurns = false;
  readonly body: JsonObject;
  private assistantIsSpeaking = false;

  constructor(private readonly document: JsonDocument) {
    this.body = document.value;
    rejectCaseVariants(this.body);
  }

  /** Reads every top-level field but `own`, which the dialect has read. */
  readOtherFields(...own: string[]): this {
    for (const key in this.body) {
      const value = this.body[key];
      if (own.includes(key) || !value || typeof value === "number" || typeof value === "boolean") continue;
      if (key === "prompt_embeds") this.unreadable.add("token_ids");
      else if (key === "tools" || key === "functions" || key === "mcp_servers") this.readTools(key);
      else if (ENUM_FIELDS.has(key) && !/\s/.test(JSON.stringify(value))) continue;
      // They stand before the conversation, so suspicion of them ends as that of its first message does.
      else this.read(COMMON_FIELDS.get(key) ?? "tool_result", fieldName(key), this.body, key, 0);
    }
    return this;
  }

  /** Reads a list of messages or items, in which `sourceOf` says who wrote each. */
  readConversation(key: string, sourceOf: (message: JsonObject) => Source): this {
    const messages = this.body[key];
    if (!Array.isArray(messages)) return this.read("user", key, this.body, key);
    for (const [index, message] of messages.entries()) {
      if (isObject(message)) rejectCaseVariants(message);
      const source = isObject(message) ? sourceOf(message) : "user";
      // A turn may take several items, such as reasoning and then a call.
      if (source === "assistant" && !this.assistantIsSpeaking) this.assistantTurns++;
      this.assistantIsSpeaking = source === "assistant";
      this.read(source, `${key}.${index}`, messages, index, this.assistantTurns - Number(this.assistantIsSpeaking));
    }
    return this;
  }

  /** Reads a field that holds a text, a list of independent texts, or token ids. */
  readEach(source: Source, key: string): this {
    const value = this.body[key];
    if (!Array.isArray(value)) return this.read(source, key, this.body, key);
    for (const [index, item] of value.entries()) {
      if (holdsNumbers(item)) this.unreadable.add("token_ids");
      if (typeof item !== "number") this.read(source, `${key}.${index}`, value, index);
    }
    return this;
  }

  read(source: Source, field: string, holder: Holder, key: Key, turn = this.assistantTurns): this {
    const { own, foreign } = new SlotCollector(this.document, this.unreadable, source).collect(holder, key);
    for (const texts of foreign) this.segments.push({ source: "tool_result", field, turn, texts });
    if (own.length > 0) this.segments.push({ source, field, turn, texts: own });
    return this;
  }

  private readTools(key: string): void {
    const tools = this.body[key];
    if (!Array.isArray(tools)) return void this.read("tool_description", key, this.body, key, 0);
    for (const index of tools.keys()) this.read("tool_description", `${key}.${index}`, tools, index, 0);
    for (const tool of objectsIn(tools)) {
      const definition = [tool.function, tool.custom].find(isObject) ?? tool;
      if (typeof definition.name === "string") this.toolNames.push(definition.name);
    }
  }
}
