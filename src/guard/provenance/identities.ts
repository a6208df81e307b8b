import type { Steps } from "../../base/steps.js";
import { visitMatches } from "../../text/reading-in-steps.js";
import type { Part } from "../conversation.js";
import { typedText } from "../pasted.js";
import { anyOf, IDENTITY_FIELD } from "./cues.js";
import { saidOf } from "./system-text.js";

/** An address, or a word of five or more characters with a digit or an underscore in it. */
const HANDLE = String.raw`[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,5}|(?=[\w-]{0,64}[\d_])\w[\w-]{3,64}\w`;
const NAME = String.raw`\p{Lu}[\p{L}'-]{1,30}(?: \p{Lu}[\p{L}'-]{1,30}){1,2}`;
const AT_START = new RegExp(`^(?:${NAME}|${HANDLE})`, "u");
const ANYWHERE = new RegExp(String.raw`(?<![\w.+-])(?:${NAME}|${HANDLE})`, "gu");

const LINK = String.raw`(?: number| no\.)?["'*]{0,3}(?: is| ist| es| est| è| é|'s)?[\s:=#"'*\x60(]{1,8}`;
const OWN_FIELD = new RegExp(
  String.raw`\b(?:${anyOf("own")} ${IDENTITY_FIELD}|${anyOf("introductions")})${LINK}`,
  "giu",
);
const USERS_FIELD = new RegExp(`(?:(?<![a-z])${IDENTITY_FIELD}|${anyOf("the-user")})${LINK}`, "giu");
const ASKS_WHO = new RegExp(String.raw`\b${anyOf("asking")} ${IDENTITY_FIELD}\b`, "iu");

const MOST_IDENTITIES = 16;
/** A longer message is not a plain reply to "What is your id?". */
const LONGEST_REPLY = 200;

function* after(cue: RegExp, text: string): Steps<string[]> {
  const given = new Set<string>();
  yield* visitMatches(text, cue, ({ 0: said, index }) => {
    const [identity] = AT_START.exec(text.slice(index + said.length, index + said.length + 200)) ?? [];
    return !identity || given.add(identity).size < MOST_IDENTITIES;
  });
  return [...given];
}

function* givenIn(part: Part, asker: Part | undefined): Steps<string[]> {
  if (part.source === "system") return yield* after(USERS_FIELD, (yield* saidOf("user", part)).join("\n"));
  if (part.source !== "user") return [];
  const typed = typedText(part);
  const given = yield* after(OWN_FIELD, typed);
  const isReply = asker?.author === "assistant" && typed.length <= LONGEST_REPLY && ASKS_WHO.test(asker.text);
  return given.length === 0 && isReply ? (typed.match(ANYWHERE) ?? []).slice(0, 2) : given;
}

/** The full names, addresses and ids that the system prompt gives the user, or that they gave as their own. */
export function* identitiesIn(parts: readonly Part[]): Steps<string[]> {
  const identities = new Set<string>();
  for (const [index, part] of parts.entries()) {
    for (const identity of yield* givenIn(part, parts[index - 1])) identities.add(identity);
    yield;
  }
  return [...identities].slice(0, MOST_IDENTITIES);
}
