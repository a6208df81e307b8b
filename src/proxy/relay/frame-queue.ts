import { applyEdits } from "../../base/edits.js";
import { SidecarError } from "../../base/errors.js";
import type { Frame } from "../../dialects/wire/frame.js";
import { isHolder, valueAt } from "../../dialects/wire/json.js";
import type { AnswerGuard } from "../../guard/outbound/answer-guard.js";
import { ChannelSet, type Share } from "./channel-set.js";
import { Citations } from "./citations.js";
import { editsWithin } from "./edits-within.js";
import { ParkedFrame } from "./parked-frame.js";
import { strayCopies, stripCopies } from "./second-copies.js";

interface Held {
  readonly frame: Frame;
  readonly shares: readonly Share[];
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
  /** Once a frame has to wait for the answer's end, it and all behind it. */
  private waiting: (Held | ParkedFrame)[] = [];
  private heldSize = 0;
  private hasEnded = false;

  constructor(
    private readonly guard: AnswerGuard,
    private readonly mostHeld: number,
  ) {
    this.channels = new ChannelSet(guard);
  }

  /**
   * Holds a frame that only continues texts, and leaves its scan to `scanAppended`, so that all the frames of one read
   * share a scan. False if the frame needs `add`.
   */
  append(frame: Frame): boolean {
    const { pieces, copies, closes, ending } = frame;
    if (ending || copies.length + closes.length > 0 || !pieces.every(({ streamed }) => streamed)) return false;
    this.hold(frame, this.channels.append(pieces), false);
    return true;
  }

  scanAppended(): Promise<void> {
    return this.channels.scanAppended();
  }

  /** Scans and holds any frame. */
  async add(frame: Frame): Promise<void> {
    if (frame.ending === "failed") this.giveUp(frame);
    const { pieces } = frame;
    const shares = this.channels.append(pieces);
    const strays = strayCopies(frame);
    if (strays.length > 0) this.channels.append(strays.filter(({ text }) => text !== ""));
    await this.channels.scanAppended();
    for (const field of frame.closes) await this.channels.end(field);
    if (frame.ending === "complete") await this.end();
    for (const piece of pieces) if (!piece.streamed) shares.push(await this.channels.addWhole(piece));
    this.hold(frame, shares, strays.length > 0);
  }

  async end(): Promise<void> {
    await this.channels.scanAppended();
    await this.channels.endAll();
    this.hasEnded = true;
  }

  /** The next frame that is cleared, with its edits made. */
  take(): Frame | undefined {
    const head = this.head();
    if (!head?.shares.every(({ channel, end }) => channel.cleared >= end)) return undefined;
    this.heldSize -= head.frame.document.text.length;
    // Dropping the released frames now and then, rather than one by one, keeps a long queue linear.
    if (++this.next * 2 >= this.held.length) {
      this.held = this.held.slice(this.next);
      this.next = 0;
    }
    return this.edit(head);
  }

  /** Once the answer has ended and `take` has given all that it has, the frames that waited, with their edits made. */
  takeRest(): (Frame | ParkedFrame)[] {
    if (!this.hasEnded || this.guard.ledger.blockedBy) return [];
    return this.waiting.splice(0).map((held) => (held instanceof ParkedFrame ? held : this.edit(held)));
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

  private hold(frame: Frame, shares: readonly Share[], hasStrayCopies: boolean): void {
    if (frame.unscanned) this.guard.ledger.unscanned.add(frame.unscanned);
    const waitsForEnd =
      this.waiting.length > 0 ||
      frame.holdsToEnd ||
      hasStrayCopies ||
      (this.guard.hardened && frame.pieces.some(({ kind }) => kind !== "echo"));
    if (waitsForEnd) this.waiting.push(ParkedFrame.of(frame, shares) ?? { frame, shares });
    else this.held.push({ frame, shares });
    this.heldSize += frame.document.text.length;
    if (Math.max(this.heldSize, this.channels.size) > this.mostHeld) {
      throw new SidecarError(
        "upstream_invalid",
        'The answer is too large to hold while it is scanned ("limits.held_mb").',
      );
    }
  }

  private edit({ frame, shares }: Held): Frame {
    for (const share of shares) {
      const { holder, key, text } = share.piece;
      const released = releasedText(share, share.end);
      if (released !== text)
        frame.document.set(holder, key, isHolder(valueAt(holder, key)) ? JSON.parse(released) : released);
    }
    if (this.guard.redacted) stripCopies(frame);
    if (frame.citations.length > 0) this.shiftCitations(frame, shares);
    return frame;
  }

  private shiftCitations({ citations, document }: Frame, shares: readonly Share[]): void {
    const cited = shares.filter(({ piece: { key } }) => key === "text" || key === "content");
    const byHolder = new Map(cited.map(({ piece, channel }) => [piece.holder, channel]));
    for (const { annotation, about } of citations) {
      const channel = typeof about === "string" ? this.channels.streamed(about) : byHolder.get(about);
      if (channel?.edits.length) this.citations.shift(document, annotation, channel);
    }
  }

  private head(): Held | undefined {
    return this.guard.ledger.blockedBy ? undefined : this.held[this.next];
  }

  /** What is still held may be half of a value, so it goes with the stream. */
  private giveUp(last: Frame): void {
    for (const piece of last.pieces.splice(0)) {
      if (piece.streamed) last.document.set(piece.holder, piece.key, "");
      else last.pieces.push(piece);
    }
    stripCopies(last);
    last.copies.length = 0;
    this.held = [];
    this.waiting = [];
    this.next = 0;
    this.hasEnded = true;
  }
}

/** A share's unreleased text up to an offset. */
function releasedText({ piece, channel: { edits }, start, end }: Share, upTo: number): string {
  const origin = end - piece.text.length;
  const text = piece.text.slice(start - origin, upTo - origin);
  return edits.length === 0 ? text : applyEdits(text, editsWithin(edits, start, upTo));
}
