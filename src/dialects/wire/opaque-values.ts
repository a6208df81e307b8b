import type { JsonObject } from "./json.js";

/** Ids and enums. Each is exempt only while its value looks like one. */
const PROTOCOL_KEYS = new Set(
  `id object model role type status finish_reason native_finish_reason stop_reason system_fingerprint service_tier
   obfuscation item_id call_id tool_call_id tool_use_id file_id container_id request_id approval_request_id first_id
   last_id previous_response_id conversation prompt_cache_retention reasoning_effort effort verbosity truncation
   tool_choice detail media_type format encoding_format ttl channel phase provider severity`.split(/\s+/),
);
const ID_SHAPE = /^[\w.:/+=-]{0,512}$/;

/** Ciphertext and signatures, which must reach the other side unaltered. */
const SEALED_KEYS = new Set(["encrypted_content", "encrypted_index", "signature", "thought_signature"]);
const BLOB_SHAPE = /^[\w+/=.-]*$/;

/** Whether a string is known to hold no text that a model reads or wrote. Every other string is scanned. */
export function isOpaque(holder: JsonObject, key: string, value: string): boolean {
  if (PROTOCOL_KEYS.has(key)) return ID_SHAPE.test(value);
  const sealed =
    SEALED_KEYS.has(key) ||
    (key === "data" && (holder.type === "redacted_thinking" || holder.type === "reasoning.encrypted"));
  return sealed && BLOB_SHAPE.test(value);
}

/** A key becomes part of a field's name in logs, so only the protocol's own do. */
export function fieldName(key: string): string {
  return /^[a-z_]{1,32}$/.test(key) ? key : "other";
}
