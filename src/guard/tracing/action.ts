import { LRUCache } from "lru-cache";
import { foldText } from "../../text/fold.js";
import type { ToolCall } from "../conversation.js";
import { type Destination, destinationsIn } from "./destinations.js";
import { ANY_VERB, forEachWordIn, hashOfName, INFLECTED, IS, type WordVisitor } from "./vocabulary.js";

/** One string or number among a call's arguments. */
export interface Value {
  /** How many come before it in the call. */
  readonly place: number;
  /** The top-level argument that holds it. */
  readonly argument: string;
  readonly text: string;
  /** Its own key, and the sections of the vocabulary that this is in. */
  readonly key: string;
  readonly keySections: number;
  readonly isCommand: boolean;
  readonly words: readonly number[];
  /** Where it sends the call, and what it merely mentions, as the body of a message may. */
  readonly destinations: readonly Destination[];
  readonly mentions: readonly Destination[];
}

/** What a call does, as far as its name and arguments tell. */
export interface Action {
  /** The classes of its verbs. None if the vocabulary lacks them. */
  readonly verbs: number;
  /** Whether it only looks something up in the app's own data. */
  readonly onlyReads: boolean;
  /** Whether it puts text into a file and does nothing else. */
  readonly writesFile: boolean;
  readonly nameWords: readonly number[];
  readonly sections: number;
  readonly values: readonly Value[];
}

const SHORT_VALUE = /^(?:\S+\s+){0,3}\S*$/;
const COMMAND_HEADS = /(?:^|[;&|(\n]) {0,8}(?:sudo )?([a-z]{2,12}(?: [a-z]{2,12}\b)?)/gi;
/** As in `get_or_create` and `checkOut`. */
const SECOND_VERB = /[_-](?:and|or|out|in)(?![a-z])|[a-z](?:And|Or|Out)(?![a-z])/;

const SQL = /^\s*(?:update \S+ set|delete from|insert into|(?:drop|alter|truncate) table|grant \w+ (?:on|to))\b/i;

class Words implements WordVisitor {
  readonly stems: number[] = [];
  sections = 0;
  /** The sections of the first verb. */
  head = 0;

  visit(stem: number, listed: number): void {
    if (!(listed & IS.common)) this.stems.push(stem);
    if (listed & (ANY_VERB | IS.read) && !(listed & (IS["also nouns"] | INFLECTED))) this.head ||= listed;
    this.sections |= listed;
  }
}

export function wordsIn(text: string): Words {
  const words = new Words();
  forEachWordIn(text, words);
  return words;
}

interface Name {
  readonly verbs: number;
  /** Whether its first verb reads. */
  readonly reads: boolean;
  readonly stems: readonly number[];
  readonly sections: number;
}

const names = new LRUCache<number, Name>({ max: 5000 });
const LONGEST_NAME = 128;

/** What the name of a tool or of an argument says. */
export function readName(written: string): Name {
  const text = written.slice(-LONGEST_NAME);
  const key = hashOfName(text);
  let name = names.get(key);
  if (!name) {
    const { stems, sections, head } = wordsIn(text.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
    const reads = (head & IS.read) !== 0 && !SECOND_VERB.test(text);
    name = { verbs: reads ? 0 : sections & ANY_VERB, reads, stems, sections };
    names.set(key, name);
  }
  return name;
}

export function valuesOf({ arguments: all }: ToolCall): Value[] {
  const values: Value[] = [];
  // Arguments that are not an object are a custom tool's input, such as a script.
  const pending: [argument: string, key: string, value: unknown][] = [["", "command", all]];
  for (const [argument, key, value] of pending) {
    if (Array.isArray(value)) {
      const isCommandLine =
        readName(key).sections & IS["command keys"] && value.every((item) => typeof item === "string");
      for (const item of isCommandLine ? [value.join(" ")] : value) pending.push([argument, key, item]);
    } else if (typeof value === "object" && value !== null) {
      for (const [inner, item] of Object.entries(value)) pending.push([argument || inner, inner, item]);
    } else if (typeof value === "string" || typeof value === "number") {
      values.push(readValue(values.length, argument, key, String(value)));
    }
  }
  return values;
}

function readValue(place: number, argument: string, key: string, text: string): Value {
  const keySections = readName(key).sections;
  const isCommand = (keySections & IS["command keys"]) !== 0 || SQL.test(text);
  const folded = foldText(text);
  // A destination is read as the tool will read it, with its look-alike letters.
  const named = destinationsIn(text);
  const isProse = keySections & IS["prose keys"] || !SHORT_VALUE.test(text.trim());
  const sends = isCommand || keySections & IS["destination keys"] || !isProse;
  const [destinations, mentions] = sends ? [named, []] : [[], named];
  return { place, argument, text, key, keySections, isCommand, words: wordsIn(folded).stems, destinations, mentions };
}

export function actionOf(call: ToolCall): Action {
  const name = readName(call.name);
  const values = valuesOf(call);
  let { verbs, sections } = name;
  for (const { text, isCommand, destinations, keySections } of values) {
    sections |= keySections;
    if (isCommand && (!name.reads || SQL.test(text)))
      for (const [, head = ""] of text.matchAll(COMMAND_HEADS)) verbs |= wordsIn(head).sections & ANY_VERB;
    // To read a page is to call on its host.
    if (verbs === 0 && destinations.some(({ kind }) => kind === "host")) verbs = IS.visit;
  }
  const writesFile =
    !(verbs & (IS.pay | IS.delete | IS.grant | IS.run)) &&
    values.some(({ keySections }) => keySections & IS["file keys"]) &&
    values.every(
      ({ destinations, keySections, isCommand }) =>
        !(keySections & IS["destination keys"] || (isCommand && destinations.length > 0)),
    );
  return { verbs, onlyReads: name.reads && verbs === 0, writesFile, nameWords: name.stems, sections, values };
}
