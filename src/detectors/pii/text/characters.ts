export const LOWER = 1;
export const UPPER = 2;
export const DIGIT = 4;
/** A letter of a script without case, such as Chinese, Arabic or Devanagari. */
export const UNCASED = 8;
export const LETTER = LOWER | UPPER;
export const ALPHANUMERIC = LETTER | DIGIT;

/** Latin, Greek, Cyrillic and Armenian letters all lie below this. */
const CASED_BELOW = 0x2000;
const COMBINING_ACCENTS = [0x300, 0x370] as const;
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

const classes = new Uint8Array(0x10000);
const plainLetters = Uint16Array.from({ length: 0x10000 }, (_, code) => code);

// Filled at once, in a few milliseconds, so that a look-up is small enough to be inlined everywhere.
const everyUnit = new TextDecoder("utf-16le").decode(plainLetters);
for (const { 0: run, index } of everyUnit.matchAll(/[\p{Lo}\p{M}]+/gu))
  classes.fill(UNCASED, index, index + run.length);
for (const { 0: letter, index } of everyUnit.slice(0, CASED_BELOW).matchAll(/[\p{Lu}\p{Ll}]/gu)) {
  const lower = letter.toLowerCase();
  classes[index] = lower === letter ? LOWER : UPPER;
  plainLetters[index] = (STROKED[lower] ?? lower.normalize("NFD")).charCodeAt(0);
}
classes.fill(DIGIT, 48, 58).fill(LOWER, ...COMBINING_ACCENTS);
plainLetters.fill(0, ...COMBINING_ACCENTS);

export function classOf(code: number): number {
  return classes[code | 0] ?? 0;
}

export function isOneOf(code: number, asciiTable: Uint8Array): boolean {
  return code < 128 && asciiTable[code] === 1;
}

/** The letter in lower case without its accent; 0 for a combining accent. */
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
  for (let index = 0; index < word.length; index++) hash = extendHash(hash, word.charCodeAt(index));
  return hash;
}

export function plainText(text: string): string {
  let plain = "";
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (plainLetter(code) !== 0) plain += String.fromCharCode(plainLetter(code));
  }
  return plain;
}

export function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}
