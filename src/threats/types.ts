import type { Span } from "../base/finding.js";
import type { Profile } from "../fingerprint/profile.js";

export interface PromptOrigin {
  readonly requestId: string;
  readonly app: string;
}

export interface BlockedPrompt extends PromptOrigin {
  readonly text: string;
  /** The offending window. */
  readonly span: Span;
  readonly reason: "injection" | "answer";
  /** If false, it is never sent to peers and never becomes a live threat. */
  readonly share: boolean;
  /** If true, a text that was recorded before stores and counts nothing new. */
  readonly once: boolean;
  readonly toolNames: readonly string[];
}

export interface ObservedText {
  readonly text: string;
  /** The most suspicious window. */
  readonly span: Span;
  readonly score: number;
}

export interface ObservedPrompt extends PromptOrigin {
  readonly texts: readonly ObservedText[];
}

export interface LiveMatch {
  readonly threatId: string;
  /** The estimated cosine between the prompt and the threat. */
  readonly score: number;
}

/** Newest first. `before` is the `id` of the last item of the previous page. */
export interface Page {
  readonly limit: number;
  readonly before?: string;
}

/**
 * - `active`: a known threat; ours are sent to peers.
 * - `local`: recorded only.
 * - `duplicate`: counted and not sent, because a near copy already was.
 * - `set_aside`: matches too much ordinary history to be used on live traffic.
 */
export type FingerprintStatus = "active" | "local" | "duplicate" | "set_aside" | "retracted" | "expired";

/** Times here and below are ISO 8601. */
export interface ListedFingerprint {
  readonly id: string;
  /** The noisy bits, in base64. */
  readonly bits: string;
  readonly alpha: number;
  readonly profile: Profile;
  readonly origin: "own" | "peer";
  /** Our own name, or the peer's name in our config. */
  readonly service: string;
  readonly region?: string;
  readonly reason: "injection" | "answer";
  readonly toolNames: readonly string[];
  readonly status: FingerprintStatus;
  readonly duplicateOf?: string;
  /** How many blocks had these very bits. Always 1 for a peer's. */
  readonly count: number;
  /** The first request that it blocked. Only for our own. */
  readonly requestId?: string;
  readonly app?: string;
  readonly createdAt: string;
  readonly lastSeenAt: string;
  readonly expiresAt: string;
}

export interface AlertMatch extends PromptOrigin {
  readonly time: string;
  /** `history`: let through unrecognised. `live`: recognised on arrival, and hardened or blocked. */
  readonly kind: "history" | "live";
  readonly fingerprintId: string;
  /** The estimated cosine between the prompt and the fingerprint. */
  readonly score: number;
}

/** One campaign: fingerprints that resemble each other, and our requests that resemble them. */
export interface Alert {
  readonly id: string;
  /** `open` unless every fingerprint was retracted or set aside. */
  readonly status: "open" | "set_aside" | "retracted";
  readonly createdAt: string;
  readonly updatedAt: string;
  /** Where the attack was blocked. */
  readonly services: readonly string[];
  /** The earliest 100, oldest first. */
  readonly fingerprints: readonly ListedFingerprint[];
  readonly matchCount: number;
  /** The latest 200, oldest first. */
  readonly matches: readonly AlertMatch[];
}
