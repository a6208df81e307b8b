export const LOWER = 1;
export const UPPER = 2;
export const DIGIT = 4;
/** A letter of a script without case, such as Chinese, Arabic or Devanagari. */
export const UNCASED = 8;
export const LETTER = LOWER | UPPER;
export const ALPHANUMERIC = LETTER | DIGIT;

/** Latin, Greek, Cyrillic and Armenian letters all lie below this. */
const CASED_BELOW = 0x2000;
const UNKNOWN = 255;
const STROKED: Readonly<Record<string, string>> = {
  ł: "l",
  ø: "o",
  đ: "d",
  ð: "d",
  ı: "i",
  ħ: "h",
  þ: "t",
  ß: "s",
  æ: "a",
};

const classes = new Uint8Array(0x10000).fill(UNKNOWN);
const plainLetters = new Uint16Array(0x10000);

function learn(code: number): number {
  const character = String.fromCharCode(code);
  const lower = character.toLowerCase();
  let found = 0;
  if (code >= 48 && code <= 57) found = DIGIT;
  else if (code >= 0x300 && code < 0x370) found = LOWER;
  else if (code < CASED_BELOW && /[\p{Lu}\p{Ll}]/u.test(character)) found = lower === character ? LOWER : UPPER;
  else if (/[\p{Lo}\p{M}]/u.test(character)) found = UNCASED;
  const plain = found & LETTER ? (STROKED[lower] ?? lower.normalize("NFD")).charCodeAt(0) : code;
  plainLetters[code] = plain >= 0x300 && plain < 0x370 ? 0 : plain;
  classes[code] = found;
  return found;
}

export function classOf(code: number): number {
  const found = classes[code] ?? 0;
  return found === UNKNOWN ? learn(code) : found;
}

export function isOneOf(code: number, asciiTable: Uint8Array): boolean {
  return code < 128 && asciiTable[code] === 1;
}

/** The letter in lower case without its accent; 0 for a combining accent. Call `classOf` on it first. */
export function plainLetter(code: number): number {
  return plainLetters[code] ?? 0;
}

export function extendHash(hash: number, code: number): number {
  const plain = plainLetter(code);
  return plain === 0 ? hash : (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + plain) & 0x3fffffff;
}

/** Equal for one word in any case, with or without accents. */
export function hashOf(word: string): number {
  let hash = 0;
  for (let index = 0; index < word.length; index++) {
    const code = word.charCodeAt(index);
    classOf(code);
    hash = extendHash(hash, code);
  }
  return hash;
}

export function plainText(text: string): string {
  let plain = "";
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    classOf(code);
    if (plainLetter(code) !== 0) plain += String.fromCharCode(plainLetter(code));
  }
  return plain;
}

export function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}
