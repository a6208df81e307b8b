import { hash } from "node:crypto";

/** Stands for a text in a cache. It has to resist collisions, or one text could borrow another's verdict. */
export function digestOf(text: string): string {
  return hash("sha256", text, "base64");
}
