import type { Cursor } from "../cursor.js";
import { isPlaceholder } from "./placeholders.js";
import type { Secret } from "./secret.js";

const USER = /[\w.%+@$~{}<>-]{0,128}/y;
const UP_TO_PATH = /[^\s"'`\\/]{0,1024}/y;
const WORD = /[^\s"'`\\]{0,1024}/y;
const OPENING = /[ \\"']{0,4}/y;
const PORT_THEN_MORE = /^\d{1,5}[?#,;)]/;

function readPassword(cursor: Cursor, run: RegExp): { start: number; value: string } | undefined {
  cursor.take(USER);
  return cursor.skip(":") ? { start: cursor.at, value: cursor.take(run) } : undefined;
}

/** The password in `scheme://user:password@host`. The cursor is after `://`. */
export function readConnectionString(cursor: Cursor): Secret | undefined {
  const rest = readPassword(cursor, UP_TO_PATH);
  if (!rest || PORT_THEN_MORE.test(rest.value)) return undefined;
  // People leave an @ in a password unescaped, so the last one ends it.
  const length = rest.value.lastIndexOf("@");
  if (length < 1 || isPlaceholder(rest.value.slice(0, length))) return undefined;
  return { rule: "connection-string", start: rest.start, end: rest.start + length };
}

/** The password in `curl -u user:password`. The cursor is after the flag. */
export function readUserFlag(cursor: Cursor): Secret | undefined {
  if (!cursor.before(cursor.at, 120).includes("curl") || cursor.take(OPENING) === "") return undefined;
  const password = readPassword(cursor, WORD);
  if (!password || password.value.length < 4 || password.value.startsWith("//")) return undefined;
  return isPlaceholder(password.value) ? undefined : { rule: "password", start: password.start, end: cursor.at };
}
