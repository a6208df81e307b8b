import type { Frame, Piece } from "../../dialects/wire/frame.js";
import { indexOr, isObject } from "../../dialects/wire/json.js";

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
export function strayCopies({ copies, pieces }: Frame): Piece[] {
  if (copies.length === 0) return [];
  const texts = pieces.map(({ text }) => text);
  const scanned = new Set(["", texts.join(""), ...texts]);
  return copies
    .map(
      ({ holder, key }): Piece => ({
        field: `logprobs.${indexOr(holder.index ?? holder.output_index)}`,
        kind: "text",
        streamed: true,
        holder,
        key,
        text: key === "logprobs" ? Buffer.concat(tokensIn(holder[key])).toString() : "",
      }),
    )
    .filter(({ key, text }) => key !== "logprobs" || !scanned.has(text));
}

/** Every string under logprobs is a token, but for the alternatives, which the model did not go on from. */
function tokensIn(value: unknown): Buffer[] {
  if (typeof value === "string") return [Buffer.from(value)];
  if (!isObject(value)) return Array.isArray(value) ? value.flatMap(tokensIn) : [];
  const { bytes, top_logprobs: _alternatives, ...rest } = value;
  return Array.isArray(bytes) ? [Buffer.from(bytes.map((byte) => indexOr(byte)))] : tokensIn(Object.values(rest));
}
