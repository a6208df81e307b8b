const envelope = { id: "chatcmpl-1", created: 1, model: "test" };

export const inPieces = (text) => text.match(/.{1,5}/gsu) ?? [];

export const toolCall = (name, input, id = "call_1") => ({
  id,
  type: "function",
  function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
});

const asMessage = (message) => (typeof message === "string" ? { content: message } : message);
const finishOf = (message) => (message.tool_calls ? "tool_calls" : "stop");

/** `messages` is a text, a message, or one of those for each choice. */
export function chatAnswer(messages) {
  const choices = [messages]
    .flat()
    .map(asMessage)
    .map((message, index) => ({
      index,
      message: { role: "assistant", content: null, ...message },
      finish_reason: finishOf(message),
    }));
  return { ...envelope, object: "chat.completion", choices };
}

export function chatChunk(delta, finish_reason = null, index = 0) {
  return { ...envelope, object: "chat.completion.chunk", choices: [{ index, delta, finish_reason }] };
}

/** The chunks of several choices are interleaved. */
export function chatChunks(messages, split = inPieces) {
  const choices = [messages]
    .flat()
    .map(asMessage)
    .map((message, index) => {
      const { tool_calls = [], ...texts } = message;
      const deltas = [
        { role: "assistant" },
        ...Object.entries(texts).flatMap(([key, text]) => split(text).map((piece) => ({ [key]: piece }))),
        ...tool_calls.flatMap((call, index) => [
          { tool_calls: [{ ...call, index, function: { name: call.function.name, arguments: "" } }] },
          ...split(call.function.arguments).map((piece) => ({
            tool_calls: [{ index, function: { arguments: piece } }],
          })),
        ]),
      ];
      return [...deltas.map((delta) => chatChunk(delta, null, index)), chatChunk({}, finishOf(message), index)];
    });
  const longest = Math.max(...choices.map((chunks) => chunks.length));
  const rounds = Array.from({ length: longest }, (_, round) => choices.flatMap((chunks) => chunks[round] ?? []));
  return [...rounds.flat(), "[DONE]"];
}
