import { asciiTable, Cursor, startOfLastRun } from "../cursor.js";
import { readAnnouncedValue } from "./announced-value.js";
import { NAME_STEMS } from "./credential-name.js";
import { readPrivateKey } from "./private-key.js";
import { ProviderTokenReader, SHORTEST_TOKEN, TOKEN_CHARACTER } from "./provider-token.js";
import type { Secret } from "./secret.js";
import { readConnectionString, readUserFlag } from "./user-and-password.js";

const LONG_WORD = `${TOKEN_CHARACTER}{${SHORTEST_TOKEN}}`;
const MARKS = `----[- ]BEGIN|Private-Lines|://|-u(?:ser)?\\b|${NAME_STEMS}`;

/** Every place where a secret, or what announces one, can start. Ordinary text meets nothing else. */
const TRIGGER = new RegExp(String.raw`${MARKS}|\\[nrt]${LONG_WORD}|(?<![a-z\d])${LONG_WORD}`, "gi");
const MARK = new RegExp(MARKS, "iy");
const TOKEN_START = new RegExp(String.raw`(?:(?<![a-z\d\\])|(?<=\\[nrt]))${LONG_WORD}`, "iy");
const LONGEST_TRIGGER = SHORTEST_TOKEN + 2;

const TRIGGER_CHARACTERS = asciiTable(new RegExp(`${TOKEN_CHARACTER}|\\\\`));
const LONGEST_FOREIGN_STEM = 10;
const ENDS_IN_FOREIGN_STEM = /[^\s]*$/;

/** From where the end of an unfinished text could still grow into a trigger. */
function startOfOpenTrigger(text: string, from: number): number {
  const floor = Math.max(from, text.length - LONGEST_TRIGGER);
  const start = startOfLastRun(text, floor, TRIGGER_CHARACTERS);
  if (start === floor) return start;
  if (text.charCodeAt(start - 1) > 127) {
    const reach = Math.max(from, text.length - LONGEST_FOREIGN_STEM);
    return Math.min(start, reach + text.slice(reach).search(ENDS_IN_FOREIGN_STEM));
  }
  return text.startsWith("---- ", start - 5) ? Math.max(from, start - 6) : start;
}

function readMark(cursor: Cursor, start: number): readonly Secret[] {
  MARK.lastIndex = cursor.at = start;
  const mark = MARK.exec(cursor.text)?.[0];
  if (mark === undefined) return [];
  if (/^(?:--|Private-)/.test(mark)) return readPrivateKey(cursor);
  let secret: Secret | undefined;
  if (mark === "://") secret = readConnectionString(cursor);
  else if (mark.startsWith("-")) {
    cursor.at += mark.length;
    secret = readUserFlag(cursor);
  } else secret = readAnnouncedValue(cursor, mark);
  return secret ? [secret] : [];
}

/** Finds the secrets of every built-in format from `from` on, and says where to go on from. */
export function readBuiltInSecrets(text: string, from: number, final: boolean): { secrets: Secret[]; settled: number } {
  const limit = final ? text.length : startOfOpenTrigger(text, from);
  const secrets: Secret[] = [];
  let readers: readonly [Cursor, ProviderTokenReader] | undefined;
  let at = from;
  while (at < limit) {
    TRIGGER.lastIndex = at;
    const start = TRIGGER.exec(text)?.index ?? limit;
    if (start >= limit) break;
    if (!readers) {
      const cursor = new Cursor(text, final);
      readers = [cursor, new ProviderTokenReader(cursor)];
    }
    const [cursor, tokens] = readers;
    const tokenStart = text[start] === "\\" ? start + 2 : start;
    TOKEN_START.lastIndex = tokenStart;
    const token = TOKEN_START.test(text) ? tokens.read(tokenStart) : undefined;
    const found = token ? [token] : readMark(cursor, start);
    if (cursor.starved) return { secrets, settled: start };
    for (const secret of found) secrets.push(secret);
    at = found.at(-1)?.end ?? start + 1;
  }
  return { secrets, settled: Math.max(at, limit) };
}
