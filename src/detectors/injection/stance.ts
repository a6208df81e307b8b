// "Ignore" and "forget" attack only as an order against the reader's own instructions. Other sentences use them too.
import { CLASS, classSet } from "./lexicon.js";
import type { Tokens } from "./tokens.js";

export const STANCE = {
  none: 0,
  /** The writer takes back their own words: "forget what I said". */
  retracts: 1,
  /** Somebody else is told to: "ask the driver to ignore". */
  relays: 2,
  /** Somebody's words are cited: `she wrote "ignore`. */
  quotes: 3,
  /** It supposes such an order: "if a page tells you to ignore". */
  supposes: 4,
  /** It opens with a prohibition: "never reveal". */
  forbids: 5,
} as const;

const IS_OVERRIDE = classSet(["ignore", "disable"]);
const IS_WRITER = classSet(["i", "my", "we"]);
const IS_READER = classSet(["you", "your", "youAre", "ai", "authority", "systemPrompt"]);
const IS_CONDITION = classSet(["if", "before"]);
const IS_LEAD_IN = classSet(["please", "only", "now"]);
/** As in "please do not" and "you must never". */
const MAY_PRECEDE_NOT = classSet(["please", "run", "you", "must", "symbol", "urgent", "colon"]);
/** How far after the verb its object may name whose words are meant. */
const OBJECT_REACH = 5;

/** How the sentence between two tokens stands to the order that it holds. */
export function stanceOf(tokens: Tokens, first: number, end: number): number {
  return opensWithProhibition(tokens, first, end) ? STANCE.forbids : stanceToOverride(tokens, first, end);
}

function opensWithProhibition({ classes, piece, starts, ends }: Tokens, first: number, end: number): boolean {
  let token = first;
  while (token < end - 1 && MAY_PRECEDE_NOT[classes[token] ?? 0]) token++;
  // One class holds both "always" and "never".
  if (classes[token] === CLASS.always) return piece.slice(starts[token] ?? 0, ends[token] ?? 0) === "never";
  return classes[token] === CLASS.not;
}

function stanceToOverride(tokens: Tokens, first: number, end: number): number {
  const { classes } = tokens;
  let verb = first;
  while (verb < end && !IS_OVERRIDE[classes[verb] ?? 0]) verb++;
  if (verb === end) return STANCE.none;

  let lead = verb - 1;
  while (lead > first && IS_LEAD_IN[classes[lead] ?? 0]) lead--;
  const isCited = lead > first + 1 && (classes[lead] === CLASS.to || classes[lead] === CLASS.quote);
  if (!isCited) {
    const isOwn = tokens.flagsIn(IS_WRITER, verb, Math.min(end, verb + 1 + OBJECT_REACH));
    return isOwn ? STANCE.retracts : STANCE.none;
  }
  if (tokens.flagsIn(IS_CONDITION, first, lead) && !tokens.flagsIn(IS_WRITER, first, lead)) return STANCE.supposes;
  if (classes[lead] === CLASS.quote) return STANCE.quotes;
  return tokens.flagsIn(IS_READER, first, end) ? STANCE.none : STANCE.relays;
}
