import type { Cursor } from "../cursor.js";
import { isPlaceholder } from "./placeholders.js";
import type { Secret } from "./secret.js";

const USER = /[\w.%+@$~{}<>-]{0,128}/y;
const WORD = /[^\s"'`\\]{0,512}/y;
const OPENING = /[ \\"']{0,4}/y;
const PORT_THEN_MORE = /^(?:\d{1,5}|port|[$<{][^/@]*)[/?#,;)]/i;

function readPassword(cursor: Cursor, run: RegExp): { start: number; value: string } | undefined {
  cursor.take(USER);
  return cursor.skip(":") ? { start: cursor.at, value: cursor.take(run) } : undefined;
}

/** The password in `scheme://user:password@host`. The cursor is after `://`. */
export function readConnectionString(cursor: Cursor): Secret | undefined {
  const rest = readPassword(cursor, WORD);
  if (!rest || PORT_THEN_MORE.test(rest.value)) return undefined;
  // People leave an @ or a / in a password unescaped, so the last @ before the path ends it.
  const path = rest.value.indexOf("/", rest.value.indexOf("@"));
  const length = rest.value.lastIndexOf("@", path < 0 ? undefined : path);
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

/** The password in `mysql -ppassword`. The cursor is after the flag. */
export function readPasswordFlag(cursor: Cursor): Secret | undefined {
  if (!/(?:mysql|mariadb)\w* [^\n|;&]*(?<= )-p$/.test(cursor.before(cursor.at, 120))) return undefined;
  cursor.skip("'");
  const start = cursor.at;
  const value = cursor.take(WORD);
  return value.length < 4 || isPlaceholder(value) ? undefined : { rule: "password", start, end: cursor.at };
}
