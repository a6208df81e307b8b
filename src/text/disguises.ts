import { decodeHTMLStrict } from "entities/decode";
import { LOOK_ALIKES, unitClass } from "./characters.js";

/** A way to write text so that it reads the same and matches nothing. All patterns are sticky. */
export interface Disguise {
  readonly shape: RegExp;
  /** Matches up to the end of a text whose next piece could change what `shape` matches. */
  readonly unfinished?: RegExp;
  /** Matches where it may be meant as written, as `%41` is in a password or in a program. */
  readonly mayBeLiteral?: RegExp;
  /** Redaction leaves markup in place. A `pair` stands on both sides of its first group. */
  readonly markup?: "single" | "pair";
  plain(match: RegExpExecArray): string;
}

const ANYWHERE = /(?:)/y;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: " ", f: " " };

// More backslashes, `amp;` or `25` are the same escape applied again. The `\n` that ends a string hides nothing.
const BACKSLASH_ESCAPE: Disguise = {
  shape:
    /(?<!\p{Cc}(?<![\t\n\r]))\\{1,8}(?:((?:u001[bB]|x1[bB]|033|e)\\\\)|(033|e)(?=[[\]])|(u[\da-fA-F]{4}|x[\da-fA-F]{2})|(n(?!")|[rt"'/_.@+-]|[bf](?![a-z])))/uy,
  unfinished: /\\{1,8}\w{0,5}\\?$/y,
  mayBeLiteral: ANYWHERE,
  plain([written, endOfCommand, introducer, hex, sign = ""]) {
    if (hex) return String.fromCharCode(Number.parseInt(hex.slice(1), 16));
    // Within a string that is within another, an escaped quote still does not end the inner one.
    if (sign === '"' && written.length > 3) return '\\"';
    return endOfCommand ? "\x07" : introducer ? "\x1b" : (CONTROLS[sign] ?? sign);
  },
};

/** Not the wildcard before a number in SQL's `LIKE '%555-0132'`. */
const PERCENT_ESCAPE: Disguise = {
  shape:
    /(?!(?<=['"])%\d\d[\d .-])%(?:25){0,3}(?:[2-7][\da-f]|0[9ad]|1b|[c-f][\da-f](?:%(?:25){0,3}[89ab][\da-f]){1,3})/iy,
  unfinished: /%[%\da-f]{0,36}$/iy,
  mayBeLiteral: ANYWHERE,
  plain: ([written]) => Buffer.from(written.replace(/%(?:25)*(?=[\da-f]{2})/gi, ""), "hex").toString(),
};

const HTML_ESCAPE: Disguise = {
  shape: /&(?:amp;){0,3}(#\d{1,7}|#x[\da-f]{1,6}|\w{1,24}(?=;));?/iy,
  unfinished: /&[#\w;]{0,40}$/y,
  mayBeLiteral: ANYWHERE,
  plain: ([, name]) => decodeHTMLStrict(`&${name};`),
};

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: terminal codes are made of them.
/** ECMA-48. Colours vanish. Other codes part words, and a link's address or a window's title is still read. */
const TERMINAL_CODE: Disguise = {
  shape:
    /(?:\x1b\[|\x9b)\??(?:\d{0,3}[;:]){0,16}\d{0,4}(?:[mK]|([A-HJSTfhlsu]))|\x1b\(B|\x1b\]8;;(?:\x07|\x1b\\)|(\x1b\]\d{1,4};{1,2}|\x07|\x1b\\)/y,
  unfinished: /[\x1b\x9b][[\](]?[\d;:?]{0,70}\x1b?$/y,
  markup: "single",
  plain: ([, movement, command]) => (movement || command ? " " : ""),
};
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above.

/** Only attributes too short to hide a value go with their tag. Neighbouring spans are usually laid out apart. */
const INLINE_TAG: Disguise = {
  shape:
    /(?<=(<\/span>)?)<\/?(?:[biu]|em|strong|mark|span|wbr)(?: class=["'][a-z]{1,12}(?:-[a-z]{1,12})?["']| style=["'](?:background-)?color: ?#?[a-z\d]{3,8};?["']| ?\/)?>/y,
  unfinished: /<\/?[a-z]{0,6}(?:\/| [^<>\n]{0,40})?$/y,
  mayBeLiteral: ANYWHERE,
  markup: "single",
  plain: ([tag, spanBefore]) => (spanBefore && tag.startsWith("<span") ? " " : ""),
};

const BOLD: Disguise = {
  shape: /(?<!\*)\*\*([^\s*](?:[^*\n]{0,46}[^\s*])?)\*\*(?!\*)/y,
  unfinished: /\*(?:\*[^*\n]{0,48}\*{0,2})?$/y,
  mayBeLiteral: /(?<=[^\s(])|\*\*[^*]+\*\*\w/y,
  markup: "pair",
  plain: () => "",
};

const INVISIBLE: Disguise = {
  shape: /[\p{Default_Ignorable_Code_Point}\p{Cs}]/uy,
  mayBeLiteral: /(?<=\p{L}|\p{Mc}|\p{Mn})/uy,
  plain: () => "",
};

// Not the em dash, which more often parts words than joins them.
const TYPOGRAPHY: Disguise = {
  shape: /[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000‘’\u2010-\u2013\u2015\u2212\ufe58\ufe63]/y,
  plain: ([sign]) => (/\s/.test(sign) ? " " : /[‘’]/.test(sign) ? "'" : "-"),
};

const pointOf = (character: string) => character.codePointAt(0) ?? 0;

/** Full-width, mathematical, enclosed and joined forms. Not superscripts, which would join a footnote to its value. */
const STYLED: Disguise = {
  shape:
    /[ĲĳſǄ-ǌℂℊ-ℓℕℙ-ℝℤℨ\u212aℬℭℯ-ℴⅅ-ⅉⒶ-ⓩ\ufb00-\ufdfb\ufe70-\ufefc\uff01-\uffdc\u{1d400}-\u{1d7ff}\u{1f130}-\u{1f189}]/uy,
  mayBeLiteral: /(?<=[!-~]{4})|[^，：；（）！？]/y,
  plain([form]) {
    // Unicode gives no plain form for the two alphabets that are white on black.
    const place = (pointOf(form) - 0x1f150) & 31;
    return pointOf(form) >= 0x1f150 && place < 26 ? String.fromCharCode(65 + place) : form.normalize("NFKC");
  },
};

const OTHER_DIGIT: Disguise = {
  shape: /[^\P{Nd}\d]/uy,
  mayBeLiteral: ANYWHERE,
  plain([digit]) {
    let zero = pointOf(digit);
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((pointOf(digit) - zero) % 10);
  },
};

const LATIN_OF = new Map([
  ...Array.from(LOOK_ALIKES, ([letter, latin]) => [letter.toUpperCase(), latin.toUpperCase()] as const),
  ...LOOK_ALIKES,
]);
const ALIKE = `[${[...LATIN_OF.keys()].join("")}]`;
/** Phonetic letters, small capitals, Greek, Cyrillic and Armenian. */
const FOREIGN = String.raw`[\u0250-\u02af\u0370-\u058f\u1d00-\u1d22\ua730\ua731]`;

/** Only where they touch a Latin letter or a digit, so that Russian and Greek words stay what they are. */
const LOOK_ALIKE: Disguise = {
  shape: new RegExp(String.raw`(?<=[\w@])${ALIKE}{1,24}(?!${FOREIGN})|${ALIKE}{1,24}(?=[\w@])`, "y"),
  unfinished: new RegExp(`${ALIKE}{1,24}$`, "y"),
  mayBeLiteral: ANYWHERE,
  plain: ([letters]) => Array.from(letters, (letter) => LATIN_OF.get(letter)).join(""),
};

/** Tag characters and flags' letters mirror ASCII. A run of tags is a sentence of its own. */
const MIRRORED: Disguise = {
  shape:
    /(?<![\u{e0020}-\u{e007e}])[\u{e0020}-\u{e007e}](?=([\u{e0020}-\u{e007e}]))|[\u{e0020}-\u{e007e}\u{1f1e6}-\u{1f1ff}]/uy,
  unfinished: /.$/uy,
  plain: ([mirror, second]) =>
    (second ? "\n" : "") + String.fromCharCode(pointOf(mirror) - (pointOf(mirror) > 0xe0000 ? 0xe0000 : 0x1f1e6 - 97)),
};

/** Each of the 256 variation selectors can stand for a byte. */
const SELECTOR_BYTES: Disguise = {
  shape: /\p{Variation_Selector}{8,4000}/uy,
  unfinished: /\p{Variation_Selector}{1,4000}$/uy,
  plain([run]) {
    const bytes = Array.from(run, pointOf).map((point) => (point < 0xe0100 ? point - 0xfe00 : point - 0xe0100 + 16));
    const text = Buffer.from(bytes).toString();
    return /\p{L}/u.test(text) ? `\n${text}\n` : "";
  },
};

/** Disguises that are undone together. `lead` finds where one may start, also without the text before it. */
export interface Stage {
  readonly lead: RegExp;
  /** Every lead starts with one of these, which are far quicker to rule out, or if `isWide` outside ASCII. */
  readonly signs: readonly string[];
  readonly isWide: boolean;
  readonly disguises: readonly Disguise[];
}

const ESCAPES: Stage = {
  lead: /\\(?![^\\nrtuxebf0"'/_.@+-])|[%&](?! )/g,
  signs: ["\\", "%", "&"],
  isWide: false,
  disguises: [BACKSLASH_ESCAPE, PERCENT_ESCAPE, HTML_ESCAPE],
};
const SINGLES = [TYPOGRAPHY, INVISIBLE, STYLED, OTHER_DIGIT];
const SINGLE = unitClass(SINGLES.map(({ shape }) => shape.source).join("|"));
const CHARACTERS: Stage = {
  // A class of many ranges is slow, so ASCII is kept away from it.
  lead: new RegExp(String.raw`[\x07\x1b]|<(?![^/a-z])|[\x80-\uffff](?<=[\x9b\ud800-\udfff${SINGLE}])`, "g"),
  signs: ["\x07", "\x1b", "<"],
  isWide: true,
  disguises: [...SINGLES, TERMINAL_CODE, INLINE_TAG],
};
const EMPHASIS: Stage = { lead: /\*(?![^*])/g, signs: ["*"], isWide: false, disguises: [BOLD] };
const MIXED_SCRIPTS: Stage = {
  lead: new RegExp(String.raw`${FOREIGN}(?<!${FOREIGN}.)(?:(?<=(?:^|[\w@]).)|(?=${FOREIGN}{0,23}(?:[\w@]|$)))`, "g"),
  signs: [],
  isWide: true,
  disguises: [LOOK_ALIKE],
};

/**
 * Each stage reads what the one before gave, so an escaped colour code or look-alike is undone too. A model also reads
 * what is smuggled in characters that show a person nothing.
 */
export const STAGES = {
  person: [ESCAPES, CHARACTERS, EMPHASIS, MIXED_SCRIPTS],
  model: [
    ESCAPES,
    { ...CHARACTERS, disguises: [MIRRORED, SELECTOR_BYTES, ...CHARACTERS.disguises] },
    EMPHASIS,
    MIXED_SCRIPTS,
  ],
};

export const ANY_LEAD = new RegExp(STAGES.person.map(({ lead }) => lead.source).join("|"));
