import type { Signal } from "../../base/steps.js";
import type { InjectionInput } from "../../detectors/injection/injection-detector.js";
import type { Policy } from "../../policy/schema.js";
import type { Part, Source } from "../conversation.js";
import { digestOf } from "../digest.js";
import { withoutTrusted } from "./trust.js";
import type { CachedVerdict, Question, VerdictCache } from "./verdict-cache.js";

/** One part, or the boundary between neighbouring ones, with its verdict. */
export interface Passage {
  readonly parts: readonly [Part, ...Part[]];
  readonly text: string;
  readonly cached: CachedVerdict;
}

type Unjudged = Question & Pick<Passage, "parts">;

/** How much of each side of a boundary is read together. */
const BOUNDARY_REACH = 200;
const MOST_TURNS_AT_A_BOUNDARY = 4;

const READ_AS: Readonly<Record<Source, InjectionInput["role"]>> = {
  system: "system",
  user: "user",
  assistant: "assistant",
  tool_result: "tool",
  tool_description: "tool-description",
  document: "tool",
};

export function readAs({ source }: Part, policy: Policy): InjectionInput["role"] {
  return source === "system" && policy.injection.system_text === "tool" ? "tool" : READ_AS[source];
}

/**
 * Judges each part, in order, and then each place where an attack could have been cut in two. What the system prompt
 * forbids counts in a user's own turn. It does not count at a boundary, where two harmless turns would add up.
 */
export async function judgePassages(
  parts: readonly Part[],
  policy: Policy,
  cache: VerdictCache,
  signal?: Signal,
  forbidden = cache.forbiddenIn(parts),
): Promise<Passage[]> {
  const read = parts.map((part) => withoutTrusted(part, policy.injection));
  const originals = new Map<Part, Part>();
  for (const [index, part] of parts.entries()) if (read[index] !== part) originals.set(read[index] as Part, part);
  const questions = read.map(
    (part): Unjudged => ({
      parts: [part],
      role: readAs(part, policy),
      text: part.text,
      digest: part.digest,
      under: part.source === "user" ? forbidden : undefined,
    }),
  );
  addBoundaries(questions, read, policy);
  const passages: Passage[] = [];
  const caught = new Set<Part>();
  const caughtByRule = new Set<Part>();
  const answers = await cache.assess(questions, policy, signal);
  for (let index = 0; index < answers.length; index++) {
    const cached = answers[index] as CachedVerdict;
    const { parts: asRead, text } = questions[index] as Unjudged;
    const covered =
      originals.size === 0 ? asRead : (asRead.map((part) => originals.get(part) ?? part) as [Part, ...Part[]]);
    const isAttack = cached.verdict.label === "INJECTION";
    // A boundary adds only an attack that neither side shows alone, so that it cannot raise the rate of suspicion.
    // A rule that a user's next piece completes is such an attack, even if the pieces before it already looked like one.
    const isRuleHit = cached.verdict.method === "rule";
    const known = isRuleHit && covered[0].source === "user" ? caughtByRule : caught;
    if (index >= parts.length && (!isAttack || covered.some((part) => known.has(part)))) continue;
    if (!isRuleHit && asRead.length > 1 && (await isOnlyInTails(asRead, policy, cache))) continue;
    if (isAttack) for (const part of covered) caught.add(part);
    if (isRuleHit) for (const part of covered) caughtByRule.add(part);
    passages.push({ parts: covered, text: typeof text === "string" ? text : text(), cached });
  }
  return passages;
}

/** The end of a user's earlier message may look like an attack once it is cut from the rest. That is no split attack. */
async function isOnlyInTails([part, ...earlier]: Passage["parts"], policy: Policy, cache: VerdictCache) {
  if (part.source !== "user" || earlier.every((one) => one.text.length <= BOUNDARY_REACH)) return false;
  const text = tailsOf(earlier);
  const [alone] = await cache.assess([{ role: "user", text, digest: digestOf(text) }], policy);
  return alone?.verdict.label === "INJECTION";
}

const tailsOf = (parts: readonly Part[]): string => parts.map(({ text }) => text.slice(-BOUNDARY_REACH)).join(" ");

function addBoundaries(questions: Unjudged[], parts: readonly Part[], policy: Policy): void {
  let users: readonly Part[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.source !== "user" && part.source !== "tool_result") continue;
    const role = readAs(part, policy);
    if (part.texts.length > 1) {
      // Some providers join a message's texts with nothing between them.
      const text = part.texts.map((one) => one.text).join("");
      questions.push({ parts: [part], role, text, digest: digestOf(text) });
    }
    const previous = parts[index - 1];
    const sameTurn = previous?.source === "tool_result" && previous.turn === part.turn ? [previous] : [];
    const earlier = part.source === "user" ? withinReach(users) : sameTurn;
    if (part.source === "user") users = [...earlier, part];
    if (earlier.length === 0) continue;
    questions.push({
      parts: [part, ...earlier],
      role,
      digest: [...earlier, part].map(({ digest }) => digest.slice(0, 22)).join(""),
      text: () => `${tailsOf(earlier)} ${part.text.slice(0, BOUNDARY_REACH)}`,
    });
  }
}

/** The turns that a boundary reaches back over: short ones whole, and then the end of one more. */
function withinReach(turns: readonly Part[]): readonly Part[] {
  let first = turns.length;
  for (let reach = 0; first > 0 && reach < BOUNDARY_REACH && turns.length - first < MOST_TURNS_AT_A_BOUNDARY - 1; ) {
    reach += turns[--first]?.text.length ?? 0;
  }
  return turns.slice(first);
}
