export interface ReadableText {
  readonly encoding: "base64" | "hex";
  readonly text: string;
}

const UTF8_CHARACTER = String.raw`[\t\n\r -~]|[\xc3-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}`;
const stretchesOf = (length: number) => new RegExp(`(?:${UTF8_CHARACTER}){${length},}`, "g");

/** The more bytes there are, the longer the stretches that are readable by chance. */
const SHORT_RUN = 192;
const IN_SHORT_RUN = stretchesOf(8);
const IN_LONG_RUN = stretchesOf(20);
const HEX_DIGITS = /[a-f\d]{16,}/gi;
/** Base64 of text has capitals among other characters; words, paths and most names in code have few. */
const MIXED_CASE = /[A-Z][^A-Z]{0,6}[A-Z][^A-Z]{0,6}[A-Z]|[a-z]\d[a-z\d]{0,8}[A-Z]/;

function readAtEachAlignment(run: string, encoding: ReadableText["encoding"]): ReadableText[] {
  const texts: ReadableText[] = [];
  for (let skipped = 0; skipped < (encoding === "hex" ? 2 : 4); skipped++) {
    const bytes = Buffer.from(run.slice(skipped), encoding).toString("latin1");
    for (const stretch of bytes.match(bytes.length > SHORT_RUN ? IN_LONG_RUN : IN_SHORT_RUN) ?? []) {
      texts.push({ encoding, text: Buffer.from(stretch, "latin1").toString() });
      if (stretch.length === bytes.length) return texts;
    }
  }
  return texts;
}

/** The text that a run of base64, base64url or hex holds, wherever in the run it begins. Hashes and images hold none. */
export function readableTexts(run: string): ReadableText[] {
  const hex = (run.match(HEX_DIGITS) ?? []).flatMap((digits) => readAtEachAlignment(digits, "hex"));
  return MIXED_CASE.test(run) ? [...hex, ...readAtEachAlignment(run, "base64")] : hex;
}
