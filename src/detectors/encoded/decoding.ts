import type { Span } from "../../base/finding.js";

/** One way to read a stretch of the text. */
export interface Decoding extends Span {
  readonly method: "base64" | "hex" | "percent" | "escape" | "html" | "invisible" | "spaced" | "spelled";
  readonly decoded: string;
  /** Where each decoded character was written. Without it, a finding covers the whole stretch. */
  readonly sources?: readonly Span[];
}
