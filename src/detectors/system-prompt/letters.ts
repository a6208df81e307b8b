const UNSEEN = 0;
const NOT_A_LETTER = 1;
const BACKSLASH = 92;
const folded = new Uint16Array(0x10000);

function fold(code: number): number {
  const character = String.fromCharCode(code);
  if (!/\p{L}/u.test(character)) return NOT_A_LETTER;
  // Decomposing a Hangul syllable would leave only its first sound.
  return (isDense(code) && code < 0xff00 ? character : character.normalize("NFKD"))
    .toUpperCase()
    .toLowerCase()
    .charCodeAt(0);
}

/**
 * Texts are compared by their letters alone, so that case, accents, spacing, Markdown and list numbers change nothing.
 * Returns 0 for what is not a letter, which includes the "n" of a JSON line break.
 */
export function letterOf(code: number, previousCode: number): number {
  let letter = folded[code] ?? UNSEEN;
  if (letter === UNSEEN) letter = folded[code] = fold(code);
  if (letter === NOT_A_LETTER) return 0;
  return previousCode === BACKSLASH && (code === 110 || code === 114 || code === 116) ? 0 : letter;
}

/** Chinese, Japanese and Korean, where a character says as much as about three Latin letters. */
export function isDense(letter: number): boolean {
  return letter >= 0x2e80;
}

/** A hash of every letter so far. */
export function extendPrefix(hash: number, letter: number): number {
  return (Math.imul(hash, 0x01000193) + letter) & 0x3fffffff;
}

/** Each letter is shifted out of the 32 bits after this many more. */
export const BLOCK = 16;

/** A hash of the last BLOCK letters. */
export function rollBlock(hash: number, letter: number): number {
  const mixed = Math.imul(letter, 0x9e3779b1);
  return ((hash << 2) + (mixed ^ (mixed >>> 15))) | 0;
}
