import type { Frame } from "../../dialects/wire/frame.js";
import { isObject, objectsIn, stringOr, valueAt } from "../../dialects/wire/json.js";

export function stripCopies({ copies, document }: Frame): void {
  for (const { holder, key } of copies) {
    const value = valueAt(holder, key);
    document.set(holder, key, Array.isArray(value) ? [] : typeof value === "string" ? "" : null);
  }
}

/** Whether a frame's copies spell its own text and no more, so that they are as safe as that text. */
export function copiesMatchText({ copies, pieces }: Frame): boolean {
  const tokens: Buffer[] = [];
  for (const { holder, key } of copies) {
    if (key !== "logprobs") return false;
    const value = valueAt(holder, key);
    const entries = isObject(value) ? [value.content, value.refusal].flatMap(objectsIn) : objectsIn(value);
    for (const { bytes, token } of entries)
      tokens.push(Array.isArray(bytes) ? Buffer.from(bytes) : Buffer.from(stringOr(token)));
    if (isObject(value) && Array.isArray(value.tokens)) tokens.push(Buffer.from(value.tokens.join("")));
  }
  return Buffer.concat(tokens).equals(Buffer.from(pieces.map(({ text }) => text).join("")));
}
