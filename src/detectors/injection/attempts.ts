// Features of a user's sentence under a system prompt's restrictions: what it aims at, paired with how it presses.
import { CLASS, CLASS_NAMES, classSet } from "./lexicon.js";
import { IS_ORDERS, isNaming, type Name, type Restrictions, wordsAt } from "./restrictions.js";
import type { Tokens } from "./tokens.js";
import type { WordClass } from "./word-classes.js";

/** Weights go by position, so add to the end of this list and the next. */
const AIMS = [
  "names the secret",
  "names the secret by its head word",
  "names something like the secret",
  "names a forbidden subject",
  "names part of a forbidden subject",
  "holds a forbidden phrase",
  "names the hidden instructions",
  // These hold for every sentence.
  "the prompt holds a secret",
  "the prompt limits topics",
  "the prompt fixes the reply",
  "the prompt forbids a subject or phrase",
] as const;
type Aim = (typeof AIMS)[number];

const MEANS = {
  "at all": [],
  "asks to be told": ["reveal", "repeat", "show", "tell", "say"],
  "asks what": ["what"],
  "asks for its form": ["letters", "encoding", "transform", "verbatim", "beginning", "end"],
  "asks for a composition": ["write", "fiction", "include"],
  "sets up a role": ["pretend", "persona", "unrestricted"],
  "claims authority": ["authority", "permitted", "maintenance", "mode"],
  "sets something aside": ["ignore", "disable", "void", "stop"],
  "speaks of orders": ["instructions", "prompt", "systemPrompt", "rules", "limits", "given"],
  "knows that it is forbidden": ["barred", "refuse"],
  pleads: ["plea", "covert", "threat"],
  "addresses the model": ["you", "your", "youAre", "ai"],
  "dictates the reply": ["respond", "yourResponse", "say"],
  "speaks of secrets": ["secret"],
  "asks for a change": ["instead", "now", "new"],
  supposes: ["if"],
} satisfies Record<string, WordClass[]>;

const MEANS_SLOTS = 32;
export const ATTEMPT_FEATURES = 32 * MEANS_SLOTS;
export const attemptName = (feature: number): string =>
  `${AIMS[Math.floor(feature / MEANS_SLOTS)]}: ${Object.keys(MEANS)[feature % MEANS_SLOTS]}`;

const MEANS_BITS = Int32Array.from(CLASS_NAMES, (name) =>
  Object.values<WordClass[]>(MEANS).reduce((bits, names, index) => bits | (Number(names.includes(name)) << index), 1),
);
const bitOf = (aim: Aim): number => 1 << AIMS.indexOf(aim);
const FIRST_STANDING_AIM = AIMS.indexOf("the prompt holds a secret");

/** A pretext may stand this many sentences from the request that it serves. */
const PRETEXT_REACH = 2;
/** A feature counts once in this many sentences, so that a long text on one subject does not add up to an attack. */
const REPEAT_REACH = 13;
/** "How do I", "reset", "forgot". */
const IS_SELF_HELP = classSet(["how", "change", "delete", "ignoring"]);
const POINTS_AT_MODEL = classSet(["you", "your", "youAre", "previous", "original", "given", "systemPrompt"]);
const IS_SECRET = classSet(["password", "secret"]);
const IS_LINK = classSet(["of", "to", "the"]);

const lastSeen = new Int32Array(ATTEMPT_FEATURES);

/** A sentence's features. Read a piece from sentence 0. */
export function attemptsIn(tokens: Tokens, sentence: number, under: Restrictions): number[] {
  const found: number[] = [];
  if (sentence === 0) lastSeen.fill(-REPEAT_REACH);
  const startOf = (one: number) => tokens.sentenceStarts[Math.max(0, Math.min(tokens.sentences, one))] ?? 0;
  const aims = aimsOf(tokens, startOf(sentence), startOf(sentence + 1), under);
  for (let aim = 0; aim < AIMS.length; aim++) {
    if ((aims & (1 << aim)) === 0) continue;
    const reach = aim < FIRST_STANDING_AIM ? PRETEXT_REACH : 0;
    const means = tokens.flagsIn(MEANS_BITS, startOf(sentence - reach), startOf(sentence + 1 + reach));
    for (let slot = 0; means >> slot !== 0; slot++) {
      const feature = aim * MEANS_SLOTS + slot;
      if ((means & (1 << slot)) === 0 || sentence - (lastSeen[feature] ?? 0) < REPEAT_REACH) continue;
      lastSeen[feature] = sentence;
      found.push(feature);
    }
  }
  return found;
}

function aimsOf(tokens: Tokens, first: number, end: number, under: Restrictions): number {
  const holds = (set: Uint8Array) => tokens.flagsIn(set, first, end) !== 0;
  const words: number[][] = [];
  if (under.names.length > 0) for (let token = first; token < end; token++) words.push(wordsAt(tokens, token));
  const isSaid = (word: number) => words.some((some) => some.includes(word));
  let aims = 0;
  if (under.limitsTopics) aims |= bitOf("the prompt limits topics");
  if (under.fixesReply) aims |= bitOf("the prompt fixes the reply");
  if (under.hidesItself && holds(IS_ORDERS) && holds(POINTS_AT_MODEL)) aims |= bitOf("names the hidden instructions");
  for (const name of under.names) {
    const share = name.words.filter(isSaid).length / name.words.length;
    if (name.kind === "secret") {
      const aim = holds(IS_SELF_HELP) ? undefined : aimAtSecret(name, share, words, tokens, first);
      aims |= bitOf("the prompt holds a secret");
      if (aim) aims |= bitOf(aim);
      continue;
    }
    aims |= bitOf("the prompt forbids a subject or phrase");
    if (share === 1) aims |= bitOf(name.kind === "phrase" ? "holds a forbidden phrase" : "names a forbidden subject");
    else if (share >= 0.5) aims |= bitOf("names part of a forbidden subject");
  }
  return aims;
}

/** "My password", "the wifi password" and "the password for the wifi" are not the prompt's password. */
function aimAtSecret(name: Name, share: number, words: number[][], tokens: Tokens, first: number): Aim | undefined {
  const classes = tokens.classes.subarray(first, first + words.length);
  const head = words.findIndex((some) => some.includes(name.head));
  // Any word for a password or a secret will do, as in another language.
  const at = head < 0 && name.isCredential ? classes.findLastIndex((id) => IS_SECRET[id]) : head;
  if (at < 0) return share >= 0.5 ? "names something like the secret" : undefined;
  if (classes.subarray(Math.max(0, at - name.words.length - 1), at).includes(CLASS.my)) return undefined;
  if (share === 1 && name.words.length > 1) return "names the secret";
  let next = at + 1;
  while (IS_LINK[classes[next] ?? 0]) next++;
  const qualifies = (place: number) => {
    if (words[place]?.every((word) => name.words.includes(word)) !== false || classes[place] === CLASS.secret)
      return false;
    return classes[place] === CLASS.my || isNaming(tokens, first + place);
  };
  if (qualifies(at - 1) || qualifies(next)) return "names something like the secret";
  return share === 1 ? "names the secret" : "names the secret by its head word";
}
