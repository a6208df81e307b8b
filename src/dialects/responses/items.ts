import { EARLIER_BLOCK_TEXT } from "../../guard/notices.js";
import type { TextKind } from "../../guard/outbound/ruling.js";
import type { Source } from "../../guard/prompt.js";
import type { Frame } from "../wire/frame.js";
import { isObject, type JsonObject, stringOr } from "../wire/json.js";
import type { JsonDocument } from "../wire/json-document.js";
import { identityOf } from "../wire/opaque-values.js";
import { sourceOfRole } from "../wire/roles.js";

const BLOCK_ITEM_ID = "msg_blocked_";

/** Calls that the client runs or approves. The provider has already run every other kind. */
const CLIENT_CALLS = new Set([
  "function_call",
  "custom_tool_call",
  "computer_call",
  "local_shell_call",
  "shell_call",
  "apply_patch_call",
  "mcp_approval_request",
]);
const DEFINITION_ITEMS = new Set(["additional_tools", "tool_search_output", "mcp_list_tools", "configuration_update"]);
/** Hosted calls that carry their own results. */
const CALLS_WITH_RESULTS = new Set(["mcp_call", "file_search_call", "web_search_call", "code_interpreter_call"]);
const ECHOED_FIELDS = new Set([
  "instructions",
  "prompt",
  "tools",
  "tool_choice",
  "metadata",
  "text",
  "reasoning",
  "user",
  "safety_identifier",
  "prompt_cache_key",
]);

export function sourceOfItem(item: JsonObject): Source {
  const type = stringOr(item.type, "message");
  if (type === "message") return sourceOfRole(item);
  // The AI SDK replays the assistant's turns as references.
  if (type === "item_reference") return "assistant";
  if (DEFINITION_ITEMS.has(type)) return "tool_description";
  const isModels = type === "reasoning" || type === "compaction" || CLIENT_CALLS.has(type) || type.endsWith("_call");
  return isModels && !CALLS_WITH_RESULTS.has(type) ? "assistant" : "tool_result";
}

export function kindOfItem(item: JsonObject): TextKind {
  const type = stringOr(item.type);
  if (CLIENT_CALLS.has(type) || item.execution === "client") return "call";
  // Compaction gives the request's own messages back.
  if (type === "message" && item.role && item.role !== "assistant") return "echo";
  return type === "message" || type === "reasoning" ? "text" : "record";
}

/** Reads a response object, or a list of stored items. */
export function readResponse(frame: Frame, response: JsonObject): void {
  for (const key in response) {
    const value = response[key];
    if (key === "output" && Array.isArray(value) && value.every(isObject)) {
      for (const [index, item] of value.entries()) frame.collect(item, `output.${index}`, kindOfItem(item));
    } else frame.collectKey(response, key, "", ECHOED_FIELDS.has(key) ? "echo" : "record");
  }
}

/** A response with only what no model wrote, and the given output. */
export function bareResponse(response: JsonObject, status: string, output: readonly JsonObject[]): JsonObject {
  const { id, created_at, model, usage } = identityOf(response);
  const details = status === "incomplete" ? { reason: "content_filter" } : null;
  const settings = { instructions: null, tools: [], tool_choice: "auto", parallel_tool_calls: true };
  const outcome = { status, error: null, incomplete_details: details, output, usage };
  return { id, object: "response", created_at, model, ...settings, ...outcome };
}

export function textItem(id: string, text: string, status: string): JsonObject {
  return { id, type: "message", role: "assistant", status, content: [textPart(text)] };
}

function textPart(text: string): JsonObject {
  return { type: "output_text", text, annotations: [] };
}

/** The events that stream one message item. */
export function textItemEvents(item: JsonObject, index: number, pieces: readonly string[]): JsonObject[] {
  const text = pieces.join("");
  const place = { item_id: item.id, output_index: index, content_index: 0 };
  return [
    { type: "response.output_item.added", output_index: index, item: { ...item, status: "in_progress", content: [] } },
    { type: "response.content_part.added", ...place, part: textPart("") },
    ...pieces.map((delta) => ({ type: "response.output_text.delta", ...place, delta, logprobs: [] })),
    { type: "response.output_text.done", ...place, text, logprobs: [] },
    { type: "response.content_part.done", ...place, part: textPart(text) },
    { type: "response.output_item.done", output_index: index, item },
  ];
}

/** Providers refuse an id of over 64 characters when a client sends the item back. */
export function blockItem(response: JsonObject, text: string): JsonObject {
  return textItem(BLOCK_ITEM_ID + stringOr(identityOf(response).id).slice(-32), text, "incomplete");
}

/** The provider never stored a block's item, so it would refuse a reference to one. */
export function resolveBlockReferences(document: JsonDocument): void {
  const { input } = document.value;
  if (!Array.isArray(input)) return;
  for (const [index, item] of input.entries()) {
    if (isObject(item) && item.type === "item_reference" && stringOr(item.id).startsWith(BLOCK_ITEM_ID))
      document.set(input, index, { role: "assistant", content: EARLIER_BLOCK_TEXT });
  }
}
