import { blockedChoices, type ChoiceFormat, ChoiceStream, readChoices } from "./choices.js";
import { type Dialect, openAiErrorBody } from "./dialect.js";
import { PromptReader } from "./wire/prompt-reader.js";

const format: ChoiceFormat = {
  chunkObject: "text_completion",
  read(frame, choice, field, streamed) {
    for (const key in choice) frame.collectKey(choice, key, field, "text", streamed && key === "text");
  },
  write: (text) => ({ text }),
};

export const completions: Dialect = {
  readRequest: (document) =>
    new PromptReader(document)
      .readEach("user", "prompt")
      .readEach("user", "suffix")
      .readOtherFields("prompt", "suffix"),
  readAnswer: (frame) => readChoices(frame, format, false),
  blockedAnswer: (answer, text) => blockedChoices(answer, text, format),
  openStream: () => new ChoiceStream(format),
  errorBody: openAiErrorBody,
};
