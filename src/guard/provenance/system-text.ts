import type { Span } from "../../base/finding.js";
import type { Steps } from "../../base/steps.js";
import type { Part } from "../conversation.js";
import { Derived } from "../derived.js";
import { typedText } from "../pasted.js";
import { cueFor } from "./cues.js";

const THE_USER = cueFor("the-user");
const THE_ORGANISATION = cueFor("the-organisation");
const CONFIDENTIAL = cueFor("confidential");
/** A field, an item of a list or a sentence about the same person goes on from the line that says whose it is. */
const GOES_ON = /^\s*(?:[-*•{}<"']|[^:.\n]{1,40}[:=]|(?:he|she|they|his|her|their)\b)/i;
const HEADING = /^\s*#|[:：]\s*$/;

type Subject = "user" | "organisation";
type Sentences = Record<Subject, Span[]>;

const BYTES_FOR_A_SPAN = 48;
const subjects = new Derived<Sentences>(
  ({ user, organisation }) => BYTES_FOR_A_SPAN * (user.length + organisation.length),
);

/** What a system prompt says about the user, or about the organisation. */
export function* saidOf(subject: Subject, part: Part): Steps<string[]> {
  const said = subjects.get(part.digest) ?? subjects.set(part.digest, yield* whoseIn(part));
  return said[subject].map(({ start, end }) => part.text.slice(start, end));
}

function* whoseIn(part: Part): Steps<Sentences> {
  const said: Sentences = { user: [], organisation: [] };
  const typed = typedText(part);
  let offset = 0;
  let subject: Subject | undefined;
  let isUnderHeading = false;
  let isLabelled = false;
  for (const line of part.text.split("\n")) {
    yield;
    const wasPasted = typed.slice(offset, offset + line.length) !== line;
    let start = offset;
    offset += line.length + 1;
    if (line.trim() === "") {
      if (!isUnderHeading) subject = undefined;
      continue;
    }
    const isHeading = HEADING.test(line) || /^\s*<\w+>\s*$/.test(line);
    const goesOn = !isHeading && (isUnderHeading || GOES_ON.test(line));
    // Of a pasted document, only the label is the operator's.
    if (wasPasted && !isHeading) subject = goesOn && subject === "user" && isLabelled ? subject : undefined;
    else if (THE_USER.test(line)) subject = "user";
    else if (!wasPasted && !(goesOn && subject) && THE_ORGANISATION.test(line)) subject = "organisation";
    else if (!goesOn) subject = undefined;
    isUnderHeading = isHeading;
    if (isHeading || !wasPasted) isLabelled = wasPasted;
    for (const sentence of line.split(/(?<=[.!?;]) /)) {
      if (subject && !CONFIDENTIAL.test(sentence)) said[subject].push({ start, end: start + sentence.length });
      start += sentence.length + 1;
    }
  }
  return said;
}
