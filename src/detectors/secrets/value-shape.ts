const PIECES = /[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g;
const UNPRONOUNCEABLE = /^[^aeiouy]+$|[^aeiouy]{6}|q[^ul]|[jx][^aeiouycpt]/i;
const SHORT_WORD = /^(?:id|to|by|of|is|in|on|or|as|db)$/i;
export const UUID = /^[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}$/i;

/** Standards, algorithms, units and versions, which have digits as passwords do. */
export const TECHNICAL_TERM =
  /^\d{1,4}(?:[-–.+]\d{0,4})?-?(?:bits?|bytes?|char\w*|digits?)?$|^(?:rfc|http\/|sha|md|aes|rsa|hs|rs|es|ed|x|base|utf|argon|pbkdf|pkcs|blake|chacha|secp|wpa|oauth|saml|fido|tlsv?|iso|cve|cwe|nist|sp|fips|windows|python|u?int|float|bytes)[-#]?\d+(?:[\w.-]{0,10}|(?:-[A-Z\d]+){1,4})$/i;

/** Bits a character, by the value's own frequencies. */
function entropy(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...counts.values()].reduce(
    (bits, count) => bits - (count / value.length) * Math.log2(count / value.length),
    0,
  );
}

/** The share of a value's letters and digits that spell words: about 0.2 if it is random, 0.9 for a name in code. */
export function wordShare(value: string): number {
  const words = (value.match(PIECES) ?? []).filter((piece) =>
    piece.length === 2 ? SHORT_WORD.test(piece) : !UNPRONOUNCEABLE.test(piece),
  );
  return words.join("").length / Math.max(1, value.replace(/[\W_]+/g, "").length);
}

/** Random text changes between cases, digits and signs at every second or third character. Words and code seldom do. */
function changeRate(value: string): number {
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])|(?<=\w)[@#%^!~](?=.)/g)?.length ?? 0;
  return changes < 3 ? 0 : changes / value.length;
}

export function isScrambled(value: string): boolean {
  return changeRate(value) > 0.2;
}

/** Whether the brackets open and close as they do in code, which may go on past the value's end. */
function isNested(value: string): boolean {
  const open: number[] = [];
  for (const character of value) {
    if ("([{".includes(character)) open.push("([{".indexOf(character));
    else if (")]}".includes(character) && open.pop() !== ")]}".indexOf(character)) return false;
  }
  return true;
}

/** A password manager's work, whose signs may make it start as code does. Minified code repeats itself more. */
export function looksGenerated(value: string): boolean {
  if (!/^[!#-&(-[\]-_a-~]{10,40}$/.test(value) || !/[a-z]/.test(value) || !/[A-Z]/.test(value)) return false;
  if (/<\/\w+>/.test(value)) return false;
  if (wordShare(value) > 0.6 || new Set(value).size < Math.min(16, 0.75 * value.length)) return false;
  return !isNested(value) || /[@#%^~]|(?<![\w$])\d+[A-Za-z]|[)\]}]\w|[(<[{][|>=%/?:;,]/.test(value);
}

/** Several words joined as a program joins them, as in `OAuth2CodeBearer` or `use_cache`. */
export function isIdentifier(value: string): boolean {
  if (!/^[\w$.]{1,96}$/.test(value) || /\d\d$/.test(value) || changeRate(value) > 0.3) return false;
  return /(?:Private|Public)Key/.test(value) || (/[a-z\d][A-Z_][a-z]{2}/.test(value) && wordShare(value) > 0.72);
}

/** Whether a machine made the value up: a long stretch of it is neither words nor a number. */
export function looksRandom(value: string, shortest: number): boolean {
  if (value.length < shortest || !/^[\w.+/=~|:!@#$%^&*-]+$/.test(value)) return false;
  const start = value.slice(0, 96);
  if (!/[^-_.:/]{10}/.test(start) || !/[A-Za-z]/.test(start) || entropy(start) < 2.8) return false;
  if (/abcdefghijklmnopqrstuvwxyz.*ABC|ABCDEFGHIJKLMNOPQRSTUVWXYZ|\d{4}-\d\d-\d\d/.test(start) || isIdentifier(start))
    return false;
  const rate = changeRate(start);
  if (rate < 0.15 && !/\d|[a-z]{20}/.test(start)) return false;
  return rate > 0.3 || wordShare(start) < (rate > 0.2 ? 0.8 : 0.6);
}
