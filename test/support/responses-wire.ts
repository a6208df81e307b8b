import { inPieces } from "./chat-wire.js";

export const outputText = (text, annotations = []) => ({ type: "output_text", text, annotations, logprobs: [] });

export const messageItem = (...parts) => ({
  type: "message",
  role: "assistant",
  content: parts.map((part) => (typeof part === "string" ? outputText(part) : part)),
});

export const functionCall = (input) => ({
  type: "function_call",
  call_id: "call_1",
  name: "note",
  arguments: JSON.stringify(input),
});

export function responseOf(items, fields = {}) {
  const output = items.map((item, index) => ({ id: `item_${index}`, status: "completed", ...item }));
  const usage = { input_tokens: 3, output_tokens: 5, total_tokens: 8 };
  return {
    id: "resp_1",
    object: "response",
    created_at: 1,
    model: "test",
    status: "completed",
    output,
    usage,
    ...fields,
  };
}

/** By the type of an item or a part: the name of its events, and the key that they fill. */
const STREAMED = {
  output_text: ["output_text", "text"],
  refusal: ["refusal", "refusal"],
  reasoning_text: ["reasoning_text", "text"],
  summary_text: ["reasoning_summary_text", "text"],
  function_call: ["function_call_arguments", "arguments"],
  mcp_call: ["mcp_call_arguments", "arguments"],
  custom_tool_call: ["custom_tool_call_input", "input"],
  code_interpreter_call: ["code_interpreter_call_code", "code"],
};

function textEvents(holder, place, split) {
  const [name, key] = STREAMED[holder.type];
  return [
    ...split(holder[key]).map((delta) => ({ type: `response.${name}.delta`, ...place, delta })),
    ...(holder.annotations ?? []).map((annotation, annotation_index) => ({
      type: "response.output_text.annotation.added",
      ...place,
      annotation_index,
      annotation,
    })),
    { type: `response.${name}.done`, ...place, [key]: holder[key] },
  ];
}

function partEvents(part, name, place, split) {
  const empty = { ...part, [STREAMED[part.type][1]]: "", ...(part.annotations && { annotations: [] }) };
  return [
    { type: `response.${name}.added`, ...place, part: empty },
    ...textEvents(part, place, split),
    { type: `response.${name}.done`, ...place, part },
  ];
}

function itemEvents(item, output_index, split) {
  const place = { item_id: item.id, output_index };
  const added = { ...item, status: "in_progress" };
  for (const key of ["content", "summary"]) if (item[key]) added[key] = [];
  if (STREAMED[item.type]) added[STREAMED[item.type][1]] = "";
  return [
    { type: "response.output_item.added", output_index, item: added },
    ...(item.summary ?? []).flatMap((part, summary_index) =>
      partEvents(part, "reasoning_summary_part", { ...place, summary_index }, split),
    ),
    ...(item.content ?? []).flatMap((part, content_index) =>
      partEvents(part, "content_part", { ...place, content_index }, split),
    ),
    ...(STREAMED[item.type] ? textEvents(item, place, split) : []),
    { type: "response.output_item.done", output_index, item },
  ];
}

export function responseEvents(response, split = inPieces) {
  const opening = { ...response, status: "in_progress", output: [], usage: null };
  return [
    { type: "response.created", response: opening },
    { type: "response.in_progress", response: opening },
    ...response.output.flatMap((item, index) => itemEvents(item, index, split)),
    { type: `response.${response.status}`, response },
  ].map((event, sequence_number) => ({ ...event, sequence_number }));
}
