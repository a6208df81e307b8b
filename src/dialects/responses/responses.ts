import type { Segment } from "../../guard/prompt.js";
import { type Dialect, openAiErrorBody } from "../dialect.js";
import { isObject } from "../wire/json.js";
import type { JsonDocument } from "../wire/json-document.js";
import { PromptReader } from "../wire/prompt-reader.js";
import { bareResponse, blockItem, readResponse, resolveBlockReferences, sourceOfItem } from "./items.js";
import { ResponseStream } from "./stream.js";

/** A page of the items that the provider has stored. */
export function readStoredItems(page: JsonDocument): readonly Segment[] {
  return new PromptReader(page).readConversation("data", sourceOfItem).segments;
}

/** The Responses API, and the conversations that store its items. */
export const responses: Dialect = {
  readRequest(document) {
    resolveBlockReferences(document);
    const reader = new PromptReader(document);
    const { body } = reader;
    reader.readConversation("items", sourceOfItem).readConversation("input", sourceOfItem);
    reader.read("user", "prompt", body, "prompt").readOtherFields("items", "input", "prompt");
    reader.continuesStoredTurns = Boolean(body.previous_response_id || body.conversation);
    if (reader.continuesStoredTurns || isObject(body.prompt)) reader.unreadable.add("stored_context");
    return reader;
  },
  readAnswer: (frame) => readResponse(frame, frame.value),
  blockedAnswer: (answer, text) =>
    answer.object === "response" ? bareResponse(answer, "incomplete", [blockItem(answer, text)]) : undefined,
  openStream: () => new ResponseStream(),
  errorBody: openAiErrorBody,
};
