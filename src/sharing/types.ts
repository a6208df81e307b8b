export interface PeerStatus {
  readonly name: string;
  /** Absent for a peer that only calls us, or that exchanges files. */
  readonly url?: string;
  /** `unknown` until the first exchange. */
  readonly health: "ok" | "error" | "unknown";
  /** Our fingerprints and retractions that the peer has not acknowledged. */
  readonly backlog: number;
  /** The peer's fingerprints in our store. */
  readonly received: number;
  /** ISO 8601. */
  readonly lastContactAt?: string;
  readonly lastError?: string;
}

export interface Sharing {
  /** Where peers reach us, if we listen. */
  readonly url?: string;
  peers(): Promise<PeerStatus[]>;
  close(): Promise<void>;
}
