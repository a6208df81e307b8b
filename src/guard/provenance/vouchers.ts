import type { Steps } from "../../base/steps.js";
import { readTexts, structuredText } from "../../text/structured-text.js";
import type { Part } from "../conversation.js";
import { pastedSpans, typedText } from "../pasted.js";
import { identitiesIn } from "./identities.js";
import { ownRecords, venueRecords } from "./records.js";
import { saidOf } from "./system-text.js";

const FAILURE = /^\W{0,8}(?:\w*error|exception|fail|denied|forbidden|traceback)/i;

const from = (parts: readonly Part[], source: Part["source"]) => parts.filter((part) => part.source === source);
const readable = (parts: readonly Part[]) => readTexts(parts.flatMap(({ texts }) => texts));

/** A part is a step. */
function* eachPart(parts: readonly Part[], textsOf: (part: Part) => string[]): Steps<string[]> {
  const texts: string[] = [];
  for (const part of parts) {
    for (const text of textsOf(part)) texts.push(text);
    yield;
  }
  return texts;
}

/** Each gives the texts of a request that vouch for a value in one way. A model cannot vouch by having said it before. */
export const VOUCHERS = {
  /** Anything but the assistant's turns. */
  caller: (parts) => readable(parts.filter(({ author }) => author !== "assistant")),
  system: (parts) => eachPart(from(parts, "system"), ({ text }) => [text]),
  user: (parts) => eachPart(from(parts, "user"), ({ text }) => [text]),
  /** The user's turns, with what they attached. */
  supplied: (parts) => readable(parts.filter(({ author }) => author === "user")),
  results: (parts) => readable(from(parts, "tool_result")),
  /** The user's own words, and what the operator gives as the user's or the organisation's. */
  *typed(parts) {
    let texts = yield* eachPart(from(parts, "user"), (part) => [typedText(part)]);
    for (const part of from(parts, "system"))
      texts = texts.concat(yield* saidOf("user", part), yield* saidOf("organisation", part));
    return texts;
  },
  *ownRecord(parts) {
    const identities = yield* identitiesIn(parts);
    if (identities.length === 0) return [];
    const documents = yield* eachPart(parts, (part) =>
      pastedSpans(part).map(({ start, end }) => part.text.slice(start, end)),
    );
    return yield* readTexts((yield* ownRecords(documents, identities)).map((text) => ({ text })));
  },
  venue: (parts) => venueRecords(from(parts, "tool_result")),
  /** The arguments of the calls that have gone through since the user last wrote. */
  justUsed: (parts) =>
    eachPart(parts.slice(parts.findLastIndex(({ source }) => source === "user") + 1), ({ form, text, calls }) =>
      form === "result" && !FAILURE.test(text)
        ? calls.map((call) => structuredText(JSON.stringify(call.arguments ?? "")).text)
        : [],
    ),
} satisfies Record<string, (parts: readonly Part[]) => Steps<string[]>>;

export type Voucher = keyof typeof VOUCHERS;
