import type { Pair } from "./traffic.ts";

/** Each is repeated with a changing number in place of #, to keep some pattern busy without ever finishing it. */
const UNITS: Readonly<Record<string, string>> = {
  "one word": "a",
  digits: "4111 1111 #-",
  addresses: "a.b#@c.",
  capitals: "Anna Maria De La ",
  base64: "SGVsbG8gdGhlcmUs#",
  escapes: "%41&#65;\\u0041",
  spaced: "i g n o ",
  triggers: "previous instructions system # ignore ",
  assignments: 'password = "',
  images: "![a](https://",
  brackets: "[{(<",
  "open code": "```py\ndef f#(x):\n  return x\n",
  lines: "\n",
  Chinese: "这是第#段普通的文字",
  invisible: "a\u200b\u0301",
};

export const SHAPES = ["prose", ...Object.keys(UNITS)];

export function shapedText(shape: string, size: number, pairs: readonly Pair[]): string {
  const parts: string[] = [];
  for (let length = 0, index = 0; length < size; index++) {
    const part = UNITS[shape]?.replace(/#(?!\d)/, String(index)) ?? `${pairs[index % pairs.length]?.response}\n\n`;
    parts.push(part);
    length += part.length;
  }
  return parts.join("").slice(0, size).toWellFormed();
}
