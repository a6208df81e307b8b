import { SidecarError } from "../../base/errors.js";
import type { Limits } from "../../config/sections/proxy.js";
import type { Dialect } from "../../dialects/dialect.js";
import { Frame } from "../../dialects/wire/frame.js";
import { JsonDocument } from "../../dialects/wire/json-document.js";
import type { AnswerGuard } from "../../guard/outbound/answer-guard.js";
import { MEGABYTE } from "../bodies.js";
import { FrameQueue } from "./frame-queue.js";

/** What the scan of one answer needs from its request. */
export interface AnswerScan {
  readonly dialect: Dialect;
  readonly guard: AnswerGuard;
  readonly limits: Limits;
  /** Sees each frame before it is scanned. */
  beforeScan(frame: Frame): Promise<void> | undefined;
  /** The block text, if the answer is blocked by now. Resolves once the block is recorded. */
  blockText(): Promise<string> | undefined;
}

export function openQueue({ guard, limits }: AnswerScan): FrameQueue {
  return new FrameQueue(guard, limits.held_mb * MEGABYTE);
}

export function parseFrame(text: string, { depth }: Limits, event?: string): Frame {
  try {
    // A batch of embeddings has millions of values; its size in bytes is limit enough.
    return new Frame(new JsonDocument(text, { depth, values: Number.POSITIVE_INFINITY }), event);
  } catch {
    throw new SidecarError("upstream_invalid", "The provider's answer is not a JSON object that can be scanned.");
  }
}
