import { isUtf8 } from "node:buffer";
import type { Unreadable } from "../../guard/prompt.js";
import type { JsonObject } from "./json.js";
import type { SlotForm } from "./slot.js";

const DATA_URL = /^data:[^,]{0,200};base64,/i;

const MEDIA_PARTS: Readonly<Record<string, Unreadable>> = {
  image: "image",
  image_url: "image",
  input_image: "image",
  computer_screenshot: "image",
  image_generation_call: "image",
  input_audio: "audio",
  audio_url: "audio",
  video_url: "file",
  item_reference: "stored_context",
};

/** What a content part holds that cannot be read, if anything. */
export function mediaOf(part: JsonObject): Unreadable | undefined {
  if (typeof part.type === "string" && Object.hasOwn(MEDIA_PARTS, part.type)) return MEDIA_PARTS[part.type];
  return part.file_id || part.file_url ? "file" : undefined;
}

/** Inside a media part, the keys that carry the media or say where it is. */
export const MEDIA_KEYS = new Set(["url", "image_url", "file_url", "data", "result"]);

export function isBase64(value: unknown): boolean {
  return typeof value === "string" && /^[\w+/=\r\n-]*$/.test(value);
}

/** Whether a string in an answer is a picture. */
export function isEncodedImage(holder: JsonObject, key: string, value: string): boolean {
  if (key === "url") return /^data:image\/(png|jpeg|webp|gif);base64,[\w+/=]*$/.test(value);
  const isImageKey =
    key === "b64_json" || key === "partial_image_b64" || (key === "result" && holder.type === "image_generation_call");
  return isImageKey && isBase64(value);
}

/** A file sent as base64, if it is text. */
export function decodeTextFile(encoded: string): { readonly text: string; readonly form: SlotForm } | undefined {
  const prefix = DATA_URL.exec(encoded)?.[0] ?? "";
  const body = encoded.slice(prefix.length);
  if (!isBase64(body)) return { text: encoded, form: { edited: String, removed: String } };
  const bytes = Buffer.from(body, "base64");
  if (!isUtf8(bytes) || bytes.includes(0) || bytes.toString("latin1", 0, 5) === "%PDF-") return undefined;
  const encode = (text: string) => prefix + Buffer.from(text).toString("base64");
  return { text: bytes.toString(), form: { edited: encode, removed: encode } };
}
