import { fill } from "../../test/secrets/examples.js";

const repeated =
  (unit: string, start = "") =>
  (length: number) =>
    (start + unit.repeat(length / unit.length + 1)).slice(0, length);
const numbered = (unit: (index: number) => string) => (length: number) =>
  Array.from({ length: length / 8 }, (_, index) => unit(index))
    .join("")
    .slice(0, length);

/** Texts that keep a reader busy, or undecided, for as long as they can. */
export const SLOW_INPUTS: Record<string, (length: number) => string> = {
  "one letter": repeated("a"),
  "word starts": repeated("a-"),
  "key prefixes": repeated("sk-xoxb-eyJ-"),
  "token headers": repeated(`eyJ${"a".repeat(70)}-`),
  names: repeated("password "),
  "glued names": repeated("key"),
  assignments: repeated("password="),
  "weak assignments": repeated("key=("),
  "names in one word": repeated("_hasło"),
  "hidden addresses": repeated("616e6140622e636f6d+"),
  asides: repeated("password for "),
  "open quotes": repeated("password: “"),
  "distinct passwords": numbered((index) => `password=tulip${index}\n`),
  "near repeats": repeated("a1", `password=${"a1".repeat(20)}b `),
  "key headers": repeated(["-----BEGIN", "PRIVATE KEY-----"].join(" ")),
  "endless key": repeated(`${fill("{b64}")}\n`, ["-----BEGIN", "PRIVATE KEY-----\n"].join(" ")),
  "password shapes": repeated("Ab1!cd2 "),
  "key shapes": numbered((index) => `${fill("{a20}", index)} `),
  numbers: repeated("1234 "),
  "table headings": repeated("password,"),
  "table rows": repeated("a,password\na,b\n"),
  "endless table": repeated("| a | tulip42 |\n", "| user | password |\n|--|--|\n"),
  phrases: repeated("phrase: abc "),
  flags: repeated("docker login -p -a "),
  "equal groups": repeated("a1b2 abcd "),
  "decimal bytes": repeated("97 "),
  schemes: repeated("://a:"),
  "random base64": (length) => fill(`{b${length}}`),
  "base64 of text": (length) => Buffer.from("Some words. ".repeat(length / 16)).toString("base64"),
  "short base64": repeated("U29tZSB3b3Jkcy4= "),
  "hex bytes": repeated("61 "),
  escapes: repeated("%41&#65;\\u0041"),
  "spaced letters": repeated("a b c "),
  "at and dot": repeated("x at y dot "),
  brackets: repeated("!["),
  "open images": repeated("![a](//a("),
  images: numbered((index) => `![a](https://h.example/${index}?q=a) `),
  definitions: numbered((index) => `[${index}]: //h.example/?q=a+b+c\n`),
  attributes: repeated("src='/ srcset=a"),
  spaces: repeated(" ", "<img src"),
  "prompt openings": repeated("You are the assistant "),
};
