const UNSEEN = -1;
const BACKSLASH = 92;
const folded = new Int32Array(0x10000).fill(UNSEEN);

/** Returns 0 for what is not a letter. */
function fold(code: number): number {
  const character = String.fromCharCode(code);
  // Decomposing a Hangul syllable would leave only its first sound.
  const plain = isDense(code) && code < 0xff00 ? character : character.normalize("NFKD");
  const letter = /\p{L}/u.test(character) ? plain.toUpperCase().toLowerCase().charCodeAt(0) : 0;
  folded[code] = letter;
  return letter;
}

export const BATCH = 4096;

/** What `readLetters` last read: each letter, and its offset in the text. */
export const batch = { letters: new Int32Array(BATCH), offsets: new Int32Array(BATCH) };

/**
 * Texts are compared by their letters alone, so that case, accents, spacing, Markdown and list numbers change nothing.
 * Reads up to BATCH characters into `batch`, and returns how many were letters. The "n" of a JSON line break is none.
 */
export function readLetters(text: string, from: number, codeBefore: number): number {
  const { letters, offsets } = batch;
  const end = Math.min(text.length, from + BATCH);
  let previous = from > 0 ? text.charCodeAt(from - 1) : codeBefore;
  let count = 0;
  for (let at = from; at < end; at++) {
    const code = text.charCodeAt(at);
    let letter = folded[code] ?? 0;
    if (letter === UNSEEN) letter = fold(code);
    if (previous === BACKSLASH && "nrt".includes(text.charAt(at))) letter = 0;
    previous = code;
    letters[count] = letter;
    offsets[count] = at;
    // One more if it is a letter. A branch here would be mispredicted at every word.
    count += (letter + 0xffff) >>> 16;
  }
  return count;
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
