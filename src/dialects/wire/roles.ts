import type { Source } from "../../guard/prompt.js";
import { type JsonObject, stringOr } from "./json.js";

const SOURCES: ReadonlyMap<string, Source> = new Map([
  ["system", "system"],
  ["developer", "system"],
  ["assistant", "assistant"],
  ["tool", "tool_result"],
  ["function", "tool_result"],
]);

/** Some servers ignore a role's case. An unknown role gets the strictest treatment, a user's. */
export function sourceOfRole(message: JsonObject): Source {
  return SOURCES.get(stringOr(message.role).toLowerCase()) ?? "user";
}
