import { LRUCache } from "lru-cache";
import { safeToLog } from "../../dialects/wire/field-names.js";
import { isArguments, type Piece } from "../../dialects/wire/frame.js";
import { digestOf } from "../../guard/digest.js";
import type { AnswerGuard } from "../../guard/outbound/answer-guard.js";
import type { Channel } from "../../guard/outbound/channel.js";
import type { TextKind } from "../../guard/outbound/ruling.js";

/** What a channel has found so far. */
export type ScannedText = Omit<Channel, "push">;

/** Without its scanners, which take a few kilobytes however short the text. */
const resultOf = ({ text, cleared, edits }: Channel): ScannedText => ({ text, cleared, edits });

/** A piece's share of its channel's text. */
export interface Share {
  readonly piece: Piece;
  readonly channel: ScannedText;
  /** Moves up as the piece is released in parts. */
  start: number;
  readonly end: number;
}

interface OpenText {
  readonly channel: Channel;
  readonly kind: TextKind;
  readonly field: string;
  /** Arguments have none, since they never end by pausing. */
  readonly neighbours: Prose | undefined;
  /** What has been appended since the channel last read. */
  unscanned: string;
  isListed: boolean;
  lastPiece: string;
  /** Its neighbours' `frames` at its last piece. */
  lastSpoke: number;
}

/** The open prose of one choice or item. */
interface Prose {
  readonly texts: Set<OpenText>;
  /** How many frames have added to it, and the number of the last that did. */
  frames: number;
  lastFrame: number;
}

/** For how many frames a text must pause before it counts as ended: at the end of a sentence, and anywhere else. */
const PAUSE_AFTER_SENTENCE = 3;
const PAUSE_ELSEWHERE = 32;
/** If an ended text resumes, this much of it is read again, so that a value cut by the pause is still known. */
const RESUME_CONTEXT = 256;

/**
 * Digests of echoed settings in which nothing was found. Every Responses answer repeats the app's instructions and
 * tools, and reading those again would cost many times what the answer does.
 */
const cleanEchoes = new LRUCache<string, true>({ max: 20_000 });

/** The texts of one answer. A text that is sent again, as Responses does, is scanned once. */
export class ChannelSet {
  private readonly open = new Map<string, OpenText>();
  private readonly prose = new Map<string, Prose>();
  private appended: OpenText[] = [];
  private frames = 0;
  private readonly ended = new Map<string, ScannedText>();
  private readonly scanned = new Map<TextKind, Map<string, ScannedText>>();
  /** UTF-16 units of distinct text so far. */
  size = 0;

  constructor(private readonly guard: AnswerGuard) {}

  /** Adds the streamed ones of a frame's pieces. Nothing of them is cleared until `scanAppended` has run. */
  append(pieces: readonly Piece[]): Share[] {
    const shares: Share[] = [];
    for (const piece of pieces) {
      if (!piece.streamed) continue;
      const text = this.open.get(piece.field) ?? this.begin(piece);
      const { channel, neighbours } = text;
      const start = channel.text.length + text.unscanned.length;
      if (!text.isListed) this.appended.push(text);
      text.isListed = true;
      text.unscanned += piece.text;
      text.lastPiece = piece.text;
      if (neighbours && neighbours.lastFrame !== this.frames) {
        neighbours.lastFrame = this.frames;
        neighbours.frames++;
      }
      text.lastSpoke = neighbours?.frames ?? 0;
      this.size += piece.text.length;
      shares.push({ piece, channel, start, end: start + piece.text.length });
    }
    this.frames++;
    return shares;
  }

  async scanAppended(): Promise<void> {
    const { appended } = this;
    this.appended = [];
    for (const text of appended) {
      const { unscanned } = text;
      text.unscanned = "";
      text.isListed = false;
      await text.channel.push(unscanned, false);
    }
    for (const { neighbours } of appended) {
      if (neighbours && neighbours.texts.size > 1) await this.endPausedTexts(neighbours);
    }
  }

  async addWhole(piece: Piece): Promise<Share> {
    const scanned = this.scannedAs(piece.kind);
    let channel = this.streamedSoFar(piece) ?? scanned.get(piece.text);
    if (!channel) {
      this.size += piece.text.length;
      // With masking on, the same echo may stand for other values in the next request.
      const isReusable = piece.kind === "echo" && !this.guard.policy.masking.enabled;
      channel = await (isReusable ? this.scanEcho(piece) : this.scan(piece));
      scanned.set(piece.text, channel);
    }
    return { piece, channel, start: 0, end: piece.text.length };
  }

  async end(parent: string): Promise<void> {
    for (const text of this.open.values()) if (`${text.field}.`.startsWith(`${parent}.`)) await this.endText(text);
  }

  async endAll(): Promise<void> {
    for (const text of this.open.values()) await this.endText(text);
  }

  streamed(field: string): ScannedText | undefined {
    return this.open.get(field)?.channel ?? this.ended.get(field);
  }

  private async scan({ field, kind, text }: Piece): Promise<ScannedText> {
    const channel = this.guard.open(safeToLog(field), kind);
    await channel.push(text, true);
    return resultOf(channel);
  }

  private async scanEcho(piece: Piece): Promise<ScannedText> {
    const { policy, ledger } = this.guard;
    const key = policy.revision + digestOf(piece.text);
    if (cleanEchoes.get(key)) return { text: piece.text, cleared: piece.text.length, edits: [] };
    const findingsBefore = ledger.findings.length;
    const channel = await this.scan(piece);
    if (channel.edits.length === 0 && ledger.findings.length === findingsBefore) cleanEchoes.set(key, true);
    return channel;
  }

  /** Some servers repeat the whole text so far in every frame. Scanned alone, that could end in half of a value. */
  private streamedSoFar({ field, kind, text }: Piece): ScannedText | undefined {
    const open = this.open.get(field);
    return open?.kind === kind && open.channel.text.startsWith(text) ? open.channel : undefined;
  }

  private begin({ field, kind }: Piece): OpenText {
    const neighbours = isArguments(kind) ? undefined : this.proseAround(field);
    const channel = this.guard.open(safeToLog(field), kind);
    const unscanned = (neighbours && this.ended.get(field)?.text.slice(-RESUME_CONTEXT)) ?? "";
    const text = { channel, kind, field, neighbours, unscanned, isListed: false, lastPiece: "", lastSpoke: 0 };
    this.open.set(field, text);
    neighbours?.texts.add(text);
    return text;
  }

  private proseAround(field: string): Prose {
    const owner = field.split(".", 2).join(".");
    const prose = this.prose.get(owner) ?? { texts: new Set(), frames: 0, lastFrame: -1 };
    this.prose.set(owner, prose);
    return prose;
  }

  /** No event says that reasoning has ended, and its last word would hold back all of the content behind it. */
  private async endPausedTexts({ texts, frames }: Prose): Promise<void> {
    for (const text of texts) {
      const pause = frames - text.lastSpoke;
      if (pause < PAUSE_AFTER_SENTENCE) continue;
      if (pause >= PAUSE_ELSEWHERE || /[.!?。\n]\s*$/.test(text.lastPiece.slice(-8))) await this.endText(text);
    }
  }

  private async endText(text: OpenText): Promise<void> {
    const { channel, field, kind } = text;
    this.open.delete(field);
    text.neighbours?.texts.delete(text);
    await channel.push("", true);
    const result = resultOf(channel);
    this.ended.set(field, result);
    this.scannedAs(kind).set(result.text, result);
  }

  private scannedAs(kind: TextKind): Map<string, ScannedText> {
    const scanned = this.scanned.get(kind) ?? new Map<string, ScannedText>();
    this.scanned.set(kind, scanned);
    return scanned;
  }
}
