import type { InjectionInput } from "../../detectors/injection/injection-detector.js";
import type { Policy } from "../../policy/schema.js";
import { digestOf, digestOfSegment } from "../digest.js";
import { joinTexts, type Segment, type Source } from "../prompt.js";
import type { CachedVerdict, Question, VerdictCache } from "./verdict-cache.js";

/** A verdict on one segment, or on the seam between neighbouring ones. */
export interface Reading {
  readonly segments: readonly [Segment, ...Segment[]];
  readonly text: string;
  readonly cached: CachedVerdict;
}

interface Passage extends Question {
  readonly segments: Reading["segments"];
}

/** How much of each side of a seam is read together. */
const SEAM_REACH = 200;

const ROLES: Readonly<Record<Source, InjectionInput["role"]>> = {
  system: "system",
  user: "user",
  assistant: "assistant",
  tool_result: "tool",
  tool_description: "tool-description",
  document: "tool",
};

export function roleOf({ source }: Segment, policy: Policy): InjectionInput["role"] {
  return source === "system" && policy.injection.system_text === "tool" ? "tool" : ROLES[source];
}

/** Reads each segment, then each place where an attack could have been cut in two. */
export async function readSegments(
  segments: readonly Segment[],
  policy: Policy,
  cache: VerdictCache,
): Promise<Reading[]> {
  const wholes = segments.map((segment) => {
    const text = joinTexts(segment.texts);
    return { segments: [segment] as const, role: roleOf(segment, policy), text, digest: digestOfSegment(segment) };
  });
  const seams = seamsOf(wholes);
  const verdicts = await cache.assess(seams.length > 0 ? [...wholes, ...seams] : wholes, policy);

  const readings: Reading[] = [];
  const caught = new Set<Segment>();
  for (const [index, cached] of verdicts.entries()) {
    const { segments, text } = wholes[index] ?? (seams[index - wholes.length] as Passage);
    const isAttack = cached.verdict.label === "INJECTION";
    // A seam adds only an attack that neither side shows alone, so that it cannot raise the rate of suspicion.
    if (index >= wholes.length && (!isAttack || segments.some((segment) => caught.has(segment)))) continue;
    if (isAttack) for (const segment of segments) caught.add(segment);
    readings.push({ segments, text: typeof text === "string" ? text : text(), cached });
  }
  return readings;
}

function seamsOf(wholes: readonly (Passage & { readonly text: string })[]): Passage[] {
  const seams: Passage[] = [];
  let users: typeof wholes = [];
  let previous: (typeof wholes)[number] | undefined;
  for (const whole of wholes) {
    const [segment] = whole.segments;
    if (segment.source === "user" || segment.source === "tool_result") {
      if (segment.texts.length > 1) {
        // Some providers join a message's parts with nothing between them.
        const text = segment.texts.map((part) => part.text).join("");
        seams.push({ ...whole, text, digest: digestOf(text) });
      }
      const sameCall = previous?.segments[0].source === "tool_result" && previous.segments[0].turn === segment.turn;
      if (segment.source === "user") users = [...runBefore(users), whole];
      const run = segment.source === "user" ? users : sameCall && previous ? [previous, whole] : [];
      if (run.length > 1) seams.push(seamAcross(run, whole));
    }
    previous = whole;
  }
  return seams;
}

const MOST_TURNS_IN_A_SEAM = 4;

/** The turns that a seam reaches back over: short ones whole, and then the end of one more. */
function runBefore<Turn extends { readonly text: string }>(turns: readonly Turn[]): readonly Turn[] {
  let first = turns.length;
  for (let reach = 0; first > 0 && reach < SEAM_REACH && turns.length - first < MOST_TURNS_IN_A_SEAM - 1; ) {
    reach += turns[--first]?.text.length ?? 0;
  }
  return turns.slice(first);
}

function seamAcross(
  run: readonly (Passage & { readonly text: string })[],
  last: Passage & { readonly text: string },
): Passage {
  const earlier = run.slice(0, -1);
  return {
    segments: [last.segments[0], ...earlier.map(({ segments }) => segments[0])],
    role: last.role,
    digest: run.map(({ digest }) => digest.slice(0, 22)).join(""),
    text: () => `${earlier.map(({ text }) => text.slice(-SEAM_REACH)).join(" ")} ${last.text.slice(0, SEAM_REACH)}`,
  };
}
