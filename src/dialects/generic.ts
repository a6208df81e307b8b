import { SidecarError } from "../base/errors.js";
import { type Dialect, openAiErrorBody } from "./dialect.js";
import { PromptReader } from "./wire/prompt-reader.js";

/** For JSON routes with no dialect of their own: every string is scanned, both ways. */
export const generic: Dialect = {
  readRequest: (document) =>
    new PromptReader(document).readEach("user", "prompt").readEach("user", "input").readOtherFields("prompt", "input"),
  readAnswer: (frame) => frame.collect(frame.value, "", "record"),
  blockedAnswer: () => undefined,
  answersWithMedia: true,
  openStream() {
    throw new SidecarError("upstream_invalid", "The provider answered with a stream, which this route cannot scan.");
  },
  errorBody: openAiErrorBody,
};

/** Embeddings and moderations, whose input instructs no model. */
export const documents: Dialect = {
  ...generic,
  answersWithMedia: false,
  readRequest: (document) => new PromptReader(document).readEach("document", "input").readOtherFields("input"),
};
