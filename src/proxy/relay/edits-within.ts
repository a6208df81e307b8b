import type { Edit } from "../../base/edits.js";
import { firstWhere } from "./first-where.js";

/** A channel's edits as they fall on one range of its text. An edit's text goes to the range in which it starts. */
export function editsWithin(edits: readonly Edit[], start: number, end: number): Edit[] {
  const inside: Edit[] = [];
  let index = firstWhere(edits, (edit) => edit.end > start);
  for (let edit = edits[index]; edit && edit.start < end; edit = edits[++index]) {
    const range = { start: Math.max(edit.start, start) - start, end: Math.min(edit.end, end) - start };
    inside.push({ ...range, text: edit.start >= start ? edit.text : "" });
  }
  return inside;
}
