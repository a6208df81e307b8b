import type { CredentialName } from "./credential-name.js";
import { isPlaceholder } from "./placeholders.js";
import type { WrittenValue } from "./written-value.js";

/** How a value is tied to its name: `NAME=x`, `name = x`, `name: x`, "name is x", or only by coming next. */
export type Link = "setting" | "assignment" | "label" | "prose" | "nearby";

const CODE =
  /^[&*!@(]*[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*)*(?:[(<[]|!\(|\{$)|^[[{(<)}\]]|^[$@:]?[a-z_]\w*(?:(?:\??\.|->|::)[A-Za-z_]\w*)+!?$|^[A-Z][A-Za-z]*(?:(?:\.|::)[A-Za-z_]+)+$/;
const LOCATION = /^(?:\w+:\/\/|~?\.{0,2}\/[\w.-]+\/[a-z._/-]*$|[A-Z]:\\)|\.(?:pem|key|json|txt|env|ya?ml|p12|crt|pub)$/;
const MEASURE =
  /^\d{1,4}(?:[-–.+]\d{0,4})?-?(?:bits?|bytes?|char\w*|digits?)?$|^(?:rfc|http\/|sha|md|aes|rsa|hs|rs|base|utf|argon|pbkdf|wpa|oauth|u?int|bytes)-?\d+[\w-]{0,8}$/i;
const VARIABLE =
  /pass(?:word|wd)?\d?$|^pass(?:word|wd)?(?:\d?$|[A-Z_])|^(?:pwd?|arg|param|str|val|input)\d$|(?:[a-z](?:Key|Token|Secret|Input|Value|Hash|Pwd|Password)|_(?:key|token|secret|input|value|hash|pwd))\d?$/;
const UUID = /^[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}$/i;
const MESSAGE =
  /pass(?:word|code|phrase|wort)|\b(?:the|your|is|must|be|at|of|to|not|enter|please|required|invalid)\b|[.:?…]$|\|/i;

/** What is said about a password, or is its type. Endings cover the participles and adjectives. */
const DESCRIPTION = new RegExp(
  "^(?:.{2,}(?:ed|ing|[ai]ble|ive|ial|cal|nal|ly|ful|less|ous|ant|ent|ory|ary|tion)|.*-(?:\\w+ed|sensitive|time|only)|" +
    "(?:in)?(?:correct|valid|secure)|(?:un)?(?:safe|set|known)|wrong|right|weak|strong|long|short|empty|blank|null|none|nil|" +
    "true|false|unique|hidden|shown|kept|lost|stolen|forgotten|given|written|chosen|reset|good|fine|okay|easy|hard|simple|" +
    "complex|random|private|public|common|same|there|that|this|what|enough|ready|sent|plain|plaintext|text|string|str|" +
    "bytes|boolean|bool|number|char|varchar|object|hash|value|input|field|login|continue|proceed|access|include|omit|" +
    "same-origin|default|options?|flags?|below|above|yours|mine|case|wpa|auth|user|data|secretstr)$",
  "i",
);

/** Bits a character, by the value's own frequencies. */
function entropy(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...counts.values()].reduce(
    (bits, count) => bits - (count / value.length) * Math.log2(count / value.length),
    0,
  );
}

function isWords(value: string): boolean {
  // Random letters change case about every other character; names in code do so once a word.
  const humps = value.match(/\p{Ll}\p{Lu}/gu)?.length ?? 0;
  if (value.length > 64 || /\p{Ll}{20}|\p{Lu}{20}/u.test(value) || (humps > 2 && humps > value.length / 6))
    return false;
  return /^[&*@:]?[\p{L}_'/-]+[!?]?$/u.test(value);
}

/** `Ed25519PrivateKey` has digits, yet names a type. */
function isNameInCode(value: string): boolean {
  return /^[\w.]{0,80}(?:Private|Public|Secret|_)Key(?![a-z\d])[\w.]*$/.test(value);
}

function looksRandom(value: string, shortest: number): boolean {
  if (value.length < shortest || !/^[\w.+/=~|:!@#$%^&*-]+$/.test(value) || isWords(value) || isNameInCode(value))
    return false;
  const longestPiece = value.split(/[-_.:/]/).reduce((longest, piece) => Math.max(longest, piece.length), 0);
  return longestPiece >= 10 && /[A-Za-z]/.test(value) && entropy(value) >= 3;
}

/** A lone word is a password only where nothing else could stand: it ends its line or its sentence. */
function isLoneWordPassword({ text, after }: WrittenValue, name: CredentialName, link: Link): boolean {
  // A variable in a shell or a .env file is given a value, whatever the word.
  if (link === "setting" && name.shouted && !/^(?:true|false|null|none)$/i.test(text)) return !/^[,)]/.test(after);
  if (DESCRIPTION.test(text.replace(/[!?]$/, "")) || (name.foreign && link === "prose")) return false;
  if (link === "setting") return name.flag || (/^(?:[;&"\r\n\\]|$)/.test(after) && !VARIABLE.test(text));
  if (VARIABLE.test(text)) return false;
  if (link === "label") return /^(?:[\r\n"\\]| [#\r\n]|$)/.test(after);
  return link === "prose" && name.kind === "password" && /^(?:[.,;\r\n"\\]|$)/.test(after);
}

function isQuotedSecret({ text, quote }: WrittenValue, name: CredentialName, link: Link): boolean {
  if (/\s/.test(text))
    return name.kind === "password" && link !== "nearby" && /^[ -~]+$/.test(text) && !MESSAGE.test(text);
  if (!isWords(text)) return true;
  if (name.foreign && /\P{ASCII}/u.test(text)) return false;
  if (link === "nearby" && (name.kind !== "password" || quote === "`")) return false;
  return (
    (link === "assignment" || link === "setting" || !DESCRIPTION.test(text)) && !(quote === "`" && VARIABLE.test(text))
  );
}

/** Whether what follows a credential's name is a value, rather than code, a placeholder or a remark about it. */
export function isSecretValue(value: WrittenValue, name: CredentialName, link: Link): boolean {
  const { text, quote } = value;
  const isPassword = name.kind === "password";
  if (text.length < (isPassword ? 4 : 6) || !/[A-Za-z\d]|[а-я]\d/.test(text) || isPlaceholder(text)) return false;
  const isLiteral = quote !== "" && !quote.startsWith("*");
  if (LOCATION.test(text) || isNameInCode(text) || ((!isLiteral || quote === "`") && isCode(text))) return false;
  if (name.kind === "maybe-key")
    return (
      looksRandom(text, link === "nearby" ? 24 : 16) &&
      !/^0x.{40}$/.test(text) &&
      (link === "prose" || name.shouted || !UUID.test(text))
    );
  if (isLiteral) return isQuotedSecret(value, name, link);
  if (MEASURE.test(text) && !(isPassword && /^\d{4}$/.test(text) && link !== "nearby" && !/^ [bc]/.test(value.after)))
    return false;
  if (isWords(text)) return isLoneWordPassword(value, name, link);
  if (link === "nearby") return text.length >= 6 && /\d/.test(text) && /[A-Za-z]/.test(text);
  return !(VARIABLE.test(text) && /^\w+$/.test(text) && !name.shouted && link !== "prose");
}

/** A dotted token, such as a JWT, has a member expression's shape, and none of its words. */
function isCode(text: string): boolean {
  return CODE.test(text) && !text.split(/[^\w-]/, 4).some((piece) => /\d/.test(piece) && looksRandom(piece, 16));
}
