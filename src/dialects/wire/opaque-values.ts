import { isObject, type JsonObject } from "./json.js";

const shaped = (shape: RegExp, keys: string) => keys.split(/\s+/).map((key) => [key, shape] as const);

const BLOB = /^[\w+/=.-]*$/;

/** Keys whose values no model reads or writes. Each is exempt only while its value has the shape that it should. */
const SHAPES: ReadonlyMap<string, RegExp> = new Map([
  ...shaped(
    /^[\w.:/+=-]{0,64}$/,
    `object role type status finish_reason native_finish_reason stop_reason service_tier prompt_cache_retention
     reasoning_effort effort verbosity truncation tool_choice detail media_type format encoding_format ttl channel phase
     provider severity inference_geo payer`,
  ),
  // Gateways pack signatures into ids, which makes them long.
  ...shaped(
    /^[\w.:/+=-]*$/,
    `id system_fingerprint obfuscation item_id call_id tool_call_id tool_use_id file_id container_id request_id
     approval_request_id first_id last_id previous_response_id conversation`,
  ),
  ["model", /^@?[\w.:/+=-]*(@[\w-]+)?$/],
  // Ciphertext, signatures and vectors, which must reach the other side unaltered.
  ...shaped(BLOB, "encrypted_content encrypted_index signature thought_signature embedding"),
]);

/** Whether a string is known to hold no text that a model reads or wrote. Every other string is scanned. */
export function isOpaque(holder: JsonObject, key: string, value: string): boolean {
  const isSealed = key === "data" && (holder.type === "redacted_thinking" || holder.type === "reasoning.encrypted");
  return (isSealed ? BLOB : SHAPES.get(key))?.test(value) ?? false;
}

/** What an answer of our own may repeat from the one that it replaces, which nobody will scan: ids and counts. */
export function identityOf(answer: JsonObject): JsonObject {
  const { id, object, created, created_at, model, usage } = answer;
  const identity = { id, object, created, created_at, model, usage: isObject(usage) ? usage : undefined };
  return JSON.parse(
    JSON.stringify(identity, (key, value) => (typeof value !== "string" || isOpaque(answer, key, value) ? value : "")),
  );
}
