const BACKSLASH = 0x5c;
const BARE_VALUE = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

/** Where the string that opens there closes, or the end of the text. It is skipped, not read. */
export function closingQuote(json: string, opening: number): number {
  for (let quote = json.indexOf('"', opening + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (json.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return json.length;
}

/** Where the number, `true`, `false` or `null` that starts there ends, or -1 if none does. */
export function endOfBareValue(json: string, start: number): number {
  BARE_VALUE.lastIndex = start;
  return BARE_VALUE.test(json) ? BARE_VALUE.lastIndex : -1;
}
