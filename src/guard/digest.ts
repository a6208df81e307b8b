import { hash } from "node:crypto";
import { joinTexts, type Segment } from "./prompt.js";

/** Stands for a text in a cache. It has to resist collisions, or one text could borrow another's verdict. */
export function digestOf(text: string): string {
  return hash("sha256", text, "base64");
}

export function digestOfSegment(segment: Segment): string {
  segment.digest ??= digestOf(joinTexts(segment.texts));
  return segment.digest;
}
