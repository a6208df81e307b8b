import { z } from "zod";
import { alpha, label } from "../config/sections/sharing.js";
import { BYTES } from "../fingerprint/bits.js";
import type { FingerprintRow } from "../store/threats/tables.js";

export const TOOL_NAME = /^[\w.-]{1,64}$/;
export const MAX_TOOL_NAMES = 16;
export const MAX_SHARED = 200;

const id = z.string().regex(/^[0-9a-f]{32}$/);
/** Milliseconds since 1970, within what a date can hold. */
export const time = z.int().min(0).max(8e15);

/** All that ever crosses to a peer about a prompt. Unknown fields are ignored, so a later release can add some. */
export const sharedThreats = z.object({
  fingerprints: z
    .array(
      z.object({
        id,
        bits: z.string().regex(new RegExp(`^[A-Za-z0-9+/]{${(BYTES * 4) / 3}}$`)),
        alpha,
        reason: z.enum(["injection", "answer"]),
        region: label.optional(),
        toolNames: z.array(z.string().regex(TOOL_NAME)).max(MAX_TOOL_NAMES),
        createdAt: time,
        expiresAt: time,
      }),
    )
    .max(MAX_SHARED),
  retractions: z.array(z.object({ id, expiresAt: time })).max(MAX_SHARED),
});

export type SharedThreats = z.output<typeof sharedThreats>;

export function toShared(rows: readonly FingerprintRow[]): SharedThreats {
  const shared: SharedThreats = { fingerprints: [], retractions: [] };
  for (const row of rows) {
    if (row.status === "retracted") shared.retractions.push({ id: row.id, expiresAt: row.expires_at });
    else {
      shared.fingerprints.push({
        id: row.id,
        bits: row.bits.toString("base64"),
        alpha: row.alpha,
        reason: row.reason,
        region: row.region ?? undefined,
        toolNames: JSON.parse(row.tool_names),
        createdAt: row.created_at,
        expiresAt: row.expires_at,
      });
    }
  }
  return shared;
}
