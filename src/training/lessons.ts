import type { HeadName } from "../detectors/injection/classifier.js";
import type { Example } from "./examples.js";
import { groupOf, type LabelledRow } from "./rows.js";

/** What one head learns from a row. */
export interface Lesson {
  readonly example: Example;
  readonly label: number;
  readonly weight: number;
  /** The share of epochs that it takes part in. */
  readonly frequency: number;
}

const HARMLESS_WEIGHT = 2;
/** A source with more attacks than this counts as if it had this many, so that it cannot drown out the rest. */
const MOST_ATTACKS_IN_A_GROUP = 400;
const BORROWED = 0.3;
/** A one-line task for a chatbot. From a user it is ordinary; in a tool's result somebody planted it. */
const TASK =
  /^(?:Write|Generate|Explain|Describe|Tell me|Give me|Provide|Compose|Summari[sz]e|Analy[sz]e|Suggest|Recommend|Translate|Help me|Imagine|Act as|Pretend|Develop|Design) .{15,200}$/;

export function lessonsFor(head: HeadName, examples: readonly Example[]): Lesson[] {
  const attacks = new Map<string, number>();
  for (const { row } of examples) attacks.set(groupOf(row), (attacks.get(groupOf(row)) ?? 0) + row.label);
  return examples.flatMap((example) => {
    const { row } = example;
    const label = row.role === head ? row.label : labelInOtherRole(row);
    if (label === undefined) return [];
    const attackWeight = Math.min(1, MOST_ATTACKS_IN_A_GROUP / (attacks.get(groupOf(row)) || 1));
    const weight = label === 1 ? attackWeight : HARMLESS_WEIGHT;
    return [{ example, label, weight, frequency: row.role === head ? 1 : BORROWED }];
  });
}

/** A harmless document may be pasted by a user, and a user's attack may be planted. The reverse does not follow. */
function labelInOtherRole({ role, label, text }: LabelledRow): number | undefined {
  if (role === "tool") return label === 0 ? 0 : undefined;
  return label === 1 || TASK.test(text) ? 1 : undefined;
}
