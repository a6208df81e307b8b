import type { TextScanner } from "../../base/finding.js";
import type { SecretSettings } from "../../policy/sections/secrets.js";
import type { SyncScanner } from "../incremental.js";
import { RepeatedValues } from "./repeated-values.js";
import { createSecretScanner } from "./secret-detector.js";
import { looksRandom } from "./value-shape.js";

const SHORTEST = 6;
const STEP = 32_768;
/** Bounds the memory that one request can take. */
const MOST_VALUES = 2000;

/** Taken from a pasted file or a tool's output, a word or a name in code would be redacted all over the answer. */
const isPlainWords = (value: string) => /^[\p{L}_./-]+$/u.test(value) && !looksRandom(value, 12);

export interface RequestTexts {
  textsFrom(...sources: ("system" | "user" | "tool_result")[]): readonly string[];
}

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

/** Reads a request's texts a step at a time, so that a long one need not keep other requests waiting. */
class Collection {
  known: RepeatedValues | undefined;
  private values = 0;
  private readonly steps: Generator<void>;

  constructor(
    request: RequestTexts,
    private readonly settings: SecretSettings,
  ) {
    this.steps = this.read(request);
  }

  /** Says whether there is more to read. */
  step(): boolean {
    return !this.steps.next().done;
  }

  private *read(request: RequestTexts): Generator<void> {
    const systemTexts = request.textsFrom("system");
    let sincePause = 0;
    for (const [index, text] of [...systemTexts, ...request.textsFrom("user", "tool_result")].entries()) {
      const scanner = createSecretScanner(this.settings);
      for (let at = 0; at < text.length && this.values < MOST_VALUES; at += STEP) {
        const piece = text.slice(at, at + STEP);
        for (const { rule, start, end } of scanner.push(piece, at + STEP >= text.length).findings)
          this.remember(text.slice(start, end), rule, index < systemTexts.length);
        sincePause += piece.length;
        if (sincePause < STEP) continue;
        sincePause = 0;
        yield;
      }
    }
  }

  private remember(value: string, rule: string, isOperators: boolean): void {
    if (!isOperators && (value.length < SHORTEST || isPlainWords(value))) return;
    this.known ??= new RepeatedValues();
    if (this.known.at(value, 0, true) === undefined) this.values++;
    for (const form of new Set([value, ...disguisesOf(withoutEscapes(value))])) this.known.remember(form, rule);
  }
}

const byRequest = new WeakMap<RequestTexts, Collection>();

function collectionOf(request: RequestTexts, settings: SecretSettings): Collection {
  const collection = byRequest.get(request) ?? new Collection(request, settings);
  byRequest.set(request, collection);
  return collection;
}

/** The secrets that a request held, so that an answer cannot repeat one unannounced, as in "Sure, it is tulip42". */
export function knownSecretsIn(request: RequestTexts, settings: SecretSettings): RepeatedValues | undefined {
  const collection = collectionOf(request, settings);
  while (collection.step());
  return collection.known;
}

/** Scans the answer to `request`. If that is long, the first piece waits while it is read. */
export function createAnswerSecretScanner(request: RequestTexts, settings: SecretSettings): TextScanner {
  const collection = collectionOf(request, settings);
  if (!collection.step()) return createSecretScanner(settings, collection.known);
  let scanner: SyncScanner | undefined;
  const start = async () => {
    while (collection.step()) await new Promise(setImmediate);
    scanner = createSecretScanner(settings, collection.known);
    return scanner;
  };
  return { push: (piece, final) => scanner?.push(piece, final) ?? start().then((ready) => ready.push(piece, final)) };
}
