import { decodeHTML } from "entities/decode";
import type { Span } from "../../base/finding.js";
import type { Decoding } from "./decoding.js";

/** Invisible characters, and the full-width forms of what an address or a key is made of. */
export const DISGUISED = /[\u00ad\u200b-\u200d\u2060\ufeff－．０-９＠-Ｚ＿ａ-ｚ]/;

const ESCAPE = new RegExp(
  String.raw`%[0-7][a-f\d]|(?:%[89a-f][a-f\d]){2,4}|\\u[a-f\d]{4}|\\x[a-f\d]{2}|\\[_/.@-]|&#x?[a-f\d]{1,7};?|&[a-z]{2,8};|${DISGUISED.source}`,
  "gi",
);

function decode(written: string): readonly [Decoding["method"], string] {
  if (written.startsWith("%")) return ["percent", Buffer.from(written.replaceAll("%", ""), "hex").toString()];
  if (written.startsWith("&")) return ["html", decodeHTML(written)];
  if (written.length === 1) return ["invisible", written > "\uff00" ? written.normalize("NFKC") : ""];
  return [
    "escape",
    written.length === 2 ? written.charAt(1) : String.fromCharCode(Number.parseInt(written.slice(2), 16)),
  ];
}

/** Undoes percent, backslash and HTML escapes in a word, and drops its invisible characters. */
export function readEscapes(text: string, word: Span): Decoding[] {
  const written = text.slice(word.start, word.end);
  if (written.search(ESCAPE) < 0) return [];
  const sources: Span[] = [];
  let method: Decoding["method"] | undefined;
  let decoded = "";
  let copied = 0;
  const copyUpTo = (end: number) => {
    decoded += written.slice(copied, end);
    for (; copied < end; copied++) sources.push({ start: word.start + copied, end: word.start + copied + 1 });
  };
  for (const { 0: sequence, index } of written.matchAll(ESCAPE)) {
    copyUpTo(index);
    const [kind, characters] = decode(sequence);
    method ??= kind;
    decoded += characters;
    copied += sequence.length;
    while (sources.length < decoded.length) sources.push({ start: word.start + index, end: word.start + copied });
  }
  if (!method) return [];
  copyUpTo(written.length);
  return [{ method, decoded, sources, start: word.start, end: word.end }];
}
