import { inPieces } from "./chat-wire.js";

export const textBlock = (text, fields = {}) => ({ type: "text", text, ...fields });

export function messageOf(content, fields = {}) {
  const stop = { stop_reason: "end_turn", stop_sequence: null };
  const usage = { input_tokens: 3, output_tokens: 5 };
  return { id: "msg_1", type: "message", role: "assistant", model: "test", content, ...stop, usage, ...fields };
}

/** A block as it starts, and the deltas that complete it. */
function streamed(block, split) {
  const deltas = (type, key, text) => split(text).map((piece) => ({ type, [key]: piece }));
  if (block.type === "text") {
    const citations = (block.citations ?? []).map((citation) => ({ type: "citations_delta", citation }));
    return [textBlock(""), [...citations, ...deltas("text_delta", "text", block.text)]];
  }
  if (block.type === "thinking") {
    const signature = { type: "signature_delta", signature: block.signature };
    return [
      { ...block, thinking: "", signature: "" },
      [...deltas("thinking_delta", "thinking", block.thinking), signature],
    ];
  }
  if (!block.input) return [block, []];
  return [{ ...block, input: {} }, deltas("input_json_delta", "partial_json", JSON.stringify(block.input))];
}

export function messageEvents({ content, stop_reason, stop_sequence, stop_details, ...message }, split = inPieces) {
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null, stop_sequence: null } },
    { type: "ping" },
    ...content.flatMap((block, index) => {
      const [content_block, deltas] = streamed(block, split);
      return [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason, stop_sequence, stop_details }, usage: { output_tokens: 5 } },
    { type: "message_stop" },
  ];
}
