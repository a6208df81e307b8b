import type { Frame, Place } from "../../dialects/wire/frame.js";
import { indexOr, isObject, objectsIn, stringOr } from "../../dialects/wire/json.js";

export function stripCopies({ copies, document }: Frame): void {
  for (const { holder, key } of copies) {
    const value = holder[key];
    document.set(holder, key, Array.isArray(value) ? [] : typeof value === "string" ? "" : null);
  }
}

/**
 * The copies that do not spell the frame's own text, and so are not as safe as it. Each comes with what it does spell,
 * if that can be read: logprobs may run ahead of their chunk, or hold reasoning that the answer leaves out.
 */
export function strayCopies({ copies, pieces }: Frame): (Place & { readonly text: string })[] {
  if (copies.length === 0) return [];
  const texts = pieces.map(({ text }) => text);
  const scanned = new Set(["", texts.join(""), ...texts]);
  return copies
    .map(({ holder, key }) => ({ holder, key, text: key === "logprobs" ? spelledBy(holder[key]) : "" }))
    .filter(({ key, text }) => key !== "logprobs" || !scanned.has(text));
}

function spelledBy(logprobs: unknown): string {
  if (isObject(logprobs) && Array.isArray(logprobs.tokens))
    return logprobs.tokens.map((token) => stringOr(token)).join("");
  const entries = isObject(logprobs) ? [logprobs.content, logprobs.refusal].flatMap(objectsIn) : objectsIn(logprobs);
  const tokens = entries.map(({ bytes, token }) =>
    Array.isArray(bytes) ? Buffer.from(bytes.map((byte) => indexOr(byte))) : Buffer.from(stringOr(token)),
  );
  return Buffer.concat(tokens).toString();
}
