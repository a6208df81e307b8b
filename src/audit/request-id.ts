import { randomUUID } from "node:crypto";

/** A version 7 UUID (RFC 9562). It starts with the time, so the store appends to its index and rewrites none of it. */
export function newRequestId(now = Date.now()): string {
  const time = now.toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
