import { blockedChoices, type ChoiceFormat, ChoiceStream, readChoices } from "./choices.js";
import { type Dialect, openAiErrorBody } from "./dialect.js";
import type { Frame } from "./wire/frame.js";
import { indexOr, isObject, type JsonObject } from "./wire/json.js";
import { PromptReader } from "./wire/prompt-reader.js";
import { sourceOfRole } from "./wire/roles.js";

const BODIES = new Set(["message", "delta"]);
/** What Groq's tools did, and the documents that Azure retrieved. */
const RECORDS = new Set(["executed_tools", "context"]);
const TEXT = new Set(["text"]);
const AUDIO_DATA = new Set(["data"]);

/** Clients join the text parts of a message, so they are read as one text. */
function readPart(frame: Frame, part: JsonObject, field: string, streamed: boolean): void {
  const isText = typeof part.text === "string";
  if (isText) frame.add(part, "text", `${field}.content`, "text", true);
  frame.collect(part, `${field}.content`, "text", streamed, isText ? TEXT : undefined);
}

function chatFormat(): ChoiceFormat {
  /** For each choice, by id, the indexes given to calls that came without one. */
  const givenIndexes = new Map<string, Map<unknown, number>>();

  /** Gemini leaves the index out, and the SDKs cannot assemble a call without it. */
  function addIndex(frame: Frame, call: JsonObject, field: string): void {
    const indexes = givenIndexes.get(field) ?? new Map<unknown, number>();
    givenIndexes.set(field, indexes);
    if (call.id && !indexes.has(call.id)) indexes.set(call.id, indexes.size);
    frame.document.set(call, "index", indexes.get(call.id) ?? Math.max(0, indexes.size - 1));
  }

  function readMessage(frame: Frame, message: JsonObject, field: string, streamed: boolean): void {
    for (const key in message) {
      const value = message[key];
      if (key === "tool_calls" && Array.isArray(value) && value.every(isObject)) {
        for (const [position, call] of value.entries()) {
          if (streamed && call.index === undefined) addIndex(frame, call, field);
          frame.collect(call, `${field}.tool_calls.${indexOr(call.index, position)}`, "call", streamed);
          frame.holdsToEnd = true;
        }
      } else if (key === "function_call" && value) {
        frame.collectKey(message, key, field, "call", streamed);
        frame.holdsToEnd = true;
      } else if (key === "audio" && isObject(value)) {
        frame.collect(value, `${field}.audio`, "text", streamed, AUDIO_DATA);
        frame.addSound(value, "data", field);
      } else if (key === "content" && Array.isArray(value) && value.every(isObject)) {
        for (const part of value) readPart(frame, part, field, streamed);
      } else if (RECORDS.has(key)) frame.collectKey(message, key, field, "record");
      else frame.collectKey(message, key, field, "text", streamed);
    }
  }

  return {
    chunkObject: "chat.completion.chunk",
    read(frame, choice, field, streamed) {
      for (const key in choice) {
        const value = choice[key];
        if (BODIES.has(key) && isObject(value)) readMessage(frame, value, field, streamed && key === "delta");
        else frame.collectKey(choice, key, field, "text");
      }
    },
    write: (content, streamed, opening) =>
      streamed
        ? { delta: { role: opening ? "assistant" : undefined, content } }
        : { message: { role: "assistant", content, refusal: null } },
  };
}

const wholeFormat = chatFormat();

export const chat: Dialect = {
  readRequest(document) {
    const reader = new PromptReader(document).readConversation("messages", sourceOfRole).readOtherFields("messages");
    const { modalities } = reader.body;
    if (Array.isArray(modalities) && modalities.includes("audio")) reader.unreadable.add("audio_answer");
    if (reader.body.data_sources) reader.unreadable.add("stored_context");
    return reader;
  },
  readAnswer: (frame) => readChoices(frame, wholeFormat, false),
  blockedAnswer: (answer, text) => blockedChoices(answer, text, wholeFormat),
  openStream: () => new ChoiceStream(chatFormat()),
  errorBody: openAiErrorBody,
};
