import { applyEdits, type Edit } from "../../base/edits.js";
import { SidecarError } from "../../base/errors.js";
import type { Frame } from "../../dialects/wire/frame.js";
import { isHolder, valueAt } from "../../dialects/wire/json.js";
import type { AnswerGuard } from "../../guard/outbound/answer-guard.js";
import { ChannelSet, type Share } from "./channel-set.js";
import { Citations } from "./citations.js";
import { firstWhere } from "./first-where.js";
import { copiesMatchText, stripCopies } from "./second-copies.js";

interface Held {
  readonly frame: Frame;
  readonly shares: readonly Share[];
  /** It and all behind it wait for the answer's end. */
  readonly waitsForEnd: boolean;
}

/** Less than this is not worth an event of its own. */
const SHORTEST_PARTIAL = 12;

/**
 * Holds an answer's frames, in order, until their text is cleared. An untouched frame leaves with the bytes that it
 * came with. A whole answer is a queue of one frame.
 */
export class FrameQueue {
  private readonly channels: ChannelSet;
  private readonly citations = new Citations();
  private held: Held[] = [];
  private next = 0;
  private heldSize = 0;
  private hasEnded = false;

  constructor(
    private readonly guard: AnswerGuard,
    private readonly mostHeld: number,
  ) {
    this.channels = new ChannelSet(guard);
  }

  async add(frame: Frame): Promise<void> {
    if (frame.ending === "failed") this.giveUp(frame);
    const { pieces, copies } = frame;
    const shares: Share[] = [];
    for (const piece of pieces) if (piece.streamed) shares.push(await this.channels.addStreamed(piece));
    for (const field of frame.closes) await this.channels.end(field);
    if (frame.ending === "complete") await this.end();
    for (const piece of pieces) if (!piece.streamed) shares.push(await this.channels.addWhole(piece));
    if (frame.unscanned) this.guard.ledger.unscanned.add(frame.unscanned);

    const waitsForEnd =
      frame.holdsToEnd ||
      (this.guard.hardened && pieces.some(({ kind }) => kind !== "echo")) ||
      (copies.length > 0 && !copiesMatchText(frame));
    this.held.push({ frame, shares, waitsForEnd });
    this.heldSize += frame.document.text.length;
    if (Math.max(this.heldSize, this.channels.size) > this.mostHeld) {
      throw new SidecarError(
        "upstream_invalid",
        'The answer is too large to hold while it is scanned ("limits.held_mb").',
      );
    }
  }

  async end(): Promise<void> {
    await this.channels.endAll();
    this.hasEnded = true;
  }

  /** The next frame that may go, with its edits made. */
  take(): Frame | undefined {
    const head = this.head();
    if (!head?.shares.every(({ channel, end }) => channel.cleared >= end)) return undefined;
    const { frame, shares } = head;
    for (const share of shares) {
      const { holder, key, text } = share.piece;
      const released = releasedText(share, share.end);
      if (released !== text)
        frame.document.set(holder, key, isHolder(valueAt(holder, key)) ? JSON.parse(released) : released);
    }
    if (this.guard.redacted) stripCopies(frame);
    for (const { annotation, about } of frame.citations) {
      const channel =
        typeof about === "string"
          ? this.channels.streamed(about)
          : shares.find(({ piece }) => piece.holder === about && (piece.key === "text" || piece.key === "content"))
              ?.channel;
      if (channel?.edits.length) this.citations.shift(frame.document, annotation, channel);
    }
    this.heldSize -= frame.document.text.length;
    // Dropping the released frames now and then, rather than one by one, keeps a long queue linear.
    if (++this.next * 2 >= this.held.length) {
      this.held = this.held.slice(this.next);
      this.next = 0;
    }
    return frame;
  }

  /** Offers the cleared start of the next frame, for providers that send many words at once. */
  takePart(accept: (frame: Frame, share: Share, text: string) => boolean): void {
    const head = this.head();
    const share = head?.shares[0];
    if (!head || !share?.piece.streamed || head.shares.length > 1 || head.frame.copies.length > 0) return;
    let upTo = share.channel.cleared;
    if (upTo - share.start < SHORTEST_PARTIAL) return;
    const lastUnit = share.piece.text.charCodeAt(share.piece.text.length - (share.end - upTo) - 1);
    if (lastUnit >= 0xd800 && lastUnit <= 0xdbff) upTo--;
    if (accept(head.frame, share, releasedText(share, upTo))) share.start = upTo;
  }

  private head(): Held | undefined {
    const head = this.held[this.next];
    return this.guard.ledger.blockedBy || (head?.waitsForEnd && !this.hasEnded) ? undefined : head;
  }

  /** What is still held may be half of a value, so it goes with the stream. */
  private giveUp(last: Frame): void {
    for (const piece of last.pieces.splice(0)) {
      if (piece.streamed) last.document.set(piece.holder, piece.key, "");
      else last.pieces.push(piece);
    }
    this.held = [];
    this.next = 0;
    this.hasEnded = true;
  }
}

/** A share's unreleased text up to an offset. An edit's text goes to the share in which it starts. */
function releasedText({ piece, channel: { edits }, start, end }: Share, upTo: number): string {
  const origin = end - piece.text.length;
  const text = piece.text.slice(start - origin, upTo - origin);
  if (edits.length === 0) return text;
  const inside: Edit[] = [];
  for (
    let index = firstWhere(edits, ({ end }) => end > start), edit = edits[index];
    edit && edit.start < upTo;
    edit = edits[++index]
  ) {
    const range = { start: Math.max(edit.start, start) - start, end: Math.min(edit.end, upTo) - start };
    inside.push({ ...range, text: edit.start >= start ? edit.text : "" });
  }
  return applyEdits(text, inside);
}
