import { type Dialect, openAiErrorBody } from "../dialect.js";
import { isObject } from "../wire/json.js";
import { PromptReader } from "../wire/prompt-reader.js";
import { bareResponse, blockItem, readResponse, sourceOfItem } from "./items.js";
import { ResponseStream } from "./stream.js";

/** The Responses API, and the conversations that store its items. */
export const responses: Dialect = {
  readRequest(document) {
    const reader = new PromptReader(document);
    const { body } = reader;
    // A page of stored items has them under `data`.
    const list = body.object === "list" ? "data" : "items";
    reader.readConversation(list, sourceOfItem).readConversation("input", sourceOfItem);
    reader.read("user", "prompt", body, "prompt").readOtherFields(list, "input", "prompt");
    if (body.previous_response_id || body.conversation || isObject(body.prompt))
      reader.unreadable.add("stored_context");
    return reader;
  },
  readAnswer: (frame) => readResponse(frame, frame.value),
  blockedAnswer: (answer, text) =>
    answer.object === "response" ? bareResponse(answer, "incomplete", [blockItem(answer, text)]) : undefined,
  openStream: () => new ResponseStream(),
  errorBody: openAiErrorBody,
};
