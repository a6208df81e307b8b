import type { SecretSettings } from "../../policy/sections/secrets.js";
import { RepeatedValues } from "./repeated-values.js";
import { findSecrets } from "./secret-detector.js";
import { looksRandom } from "./value-shape.js";

const SHORTEST = 6;

/** Taken from a pasted file or a tool's output, a word or a name in code would be redacted all over the answer. */
const isPlainWords = (value: string) => /^[\p{L}_./-]+$/u.test(value) && !looksRandom(value, 12);

export interface RequestTexts {
  textsFrom(...sources: ("system" | "user" | "tool_result")[]): readonly string[];
}

const byRequest = new WeakMap<RequestTexts, RepeatedValues | undefined>();

/** A tool's JSON may write `&` as `\u0026`; the model will not. */
const withoutEscapes = (value: string) =>
  value.replace(
    /\\(?:u([a-f\d]{4})|(["/\\]))/gi,
    (_, code: string, sign?: string) => sign ?? String.fromCharCode(Number.parseInt(code, 16)),
  );

const rot13 = (value: string) =>
  value.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
  );

/** What a model that was told to keep a value can be talked into, and no decoder would notice. */
function disguisesOf(value: string): string[] {
  if (value.length < SHORTEST) return [value];
  const shortBase64 = value.length < 9 ? [Buffer.from(value).toString("base64")] : [];
  return [value, [...value].reverse().join(""), rot13(value), ...shortBase64];
}

function collect(request: RequestTexts, settings: SecretSettings): RepeatedValues | undefined {
  let known: RepeatedValues | undefined;
  const read = (text: string, isOperators: boolean) => {
    for (const { rule, start, end } of findSecrets(text, settings)) {
      const value = text.slice(start, end);
      if (!isOperators && (value.length < SHORTEST || isPlainWords(value))) continue;
      known ??= new RepeatedValues();
      for (const form of new Set([value, ...disguisesOf(withoutEscapes(value))])) known.remember(form, rule);
    }
  };
  for (const text of request.textsFrom("system")) read(text, true);
  for (const text of request.textsFrom("user", "tool_result")) read(text, false);
  return known;
}

/** The secrets that a request held, so that an answer cannot repeat one unannounced, as in "Sure, it is tulip42". */
export function knownSecretsIn(request: RequestTexts, settings: SecretSettings): RepeatedValues | undefined {
  if (!byRequest.has(request)) byRequest.set(request, collect(request, settings));
  return byRequest.get(request);
}
