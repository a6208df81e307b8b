import type { JsonObject } from "../../dialects/wire/json.js";
import type { JsonDocument } from "../../dialects/wire/json-document.js";
import type { Channel } from "../../guard/outbound/channel.js";

const OFFSET_KEYS = ["start_index", "end_index", "index"];

/** Moves an annotation's offsets, which count code points, to where its text stands after the channel's edits. */
export function shiftCitation(document: JsonDocument, annotation: JsonObject, { text, edits }: Channel): void {
  for (const key of OFFSET_KEYS) {
    const offset = annotation[key];
    if (typeof offset !== "number") continue;
    let units = 0;
    let before = 0;
    let after = 0;
    for (const edit of edits) {
      const gap = codePoints(text.slice(units, edit.start));
      if (before + gap >= offset) break;
      before = Math.min(offset, before + gap + codePoints(text.slice(edit.start, edit.end)));
      after += gap + codePoints(edit.text);
      units = edit.end;
    }
    if (after !== before) document.set(annotation, key, offset + after - before);
  }
}

function codePoints(text: string): number {
  return [...text].length;
}
