import { LRUCache } from "lru-cache";
import { applyEdits, type Edit } from "../base/edits.js";
import { type CallHead, isArguments, type Piece, safeToLog } from "../dialects/wire/frame.js";
import { jsonOrText } from "../dialects/wire/json.js";
import { measure } from "../dialects/wire/json-text.js";
import type { AnswerCall } from "../guard/calls/objection.js";
import { digestOf } from "../guard/digest.js";
import type { AnswerGuard } from "../guard/outbound/answer-guard.js";
import type { Channel } from "../guard/outbound/channel.js";
import type { TextKind } from "../guard/outbound/ruling.js";

/** A text and what has been found in it so far. */
export type ScannedText = Omit<Channel, "push">;

/** A piece's share of its text. */
export interface Share {
  readonly piece: Piece;
  readonly scanned: ScannedText;
  /** Moves up as the piece is released in parts. */
  start: number;
  readonly end: number;
}

interface OpenText {
  readonly first: Piece;
  readonly channel: Channel;
  /** What has been appended since the channel last read. */
  unscanned: string;
}

/** If a text goes on after its closing event, this much of it is read again, so that a value cut there is still known. */
const RESUME_CONTEXT = 256;

/**
 * Digests of echoed settings in which nothing was found. Some APIs repeat the app's instructions and tools in every
 * answer, and reading those again would cost many times what the answer does.
 */
const cleanEchoes = new LRUCache<string, true>({ max: 20_000 });

/** Without its scanners, which take a few kilobytes however short the text. */
const resultOf = ({ text, cleared, edits }: Channel): ScannedText => ({ text, cleared, edits });

/** As in a request, JSON that nests too deep stays text. */
function parseArguments(written: string, depth: number): unknown {
  try {
    measure(written, { depth, values: Number.POSITIVE_INFINITY });
    return JSON.parse(written);
  } catch {
    return written;
  }
}

/** The texts of one answer. Each ends on a protocol event, and one that is sent again is scanned once. */
export class AnswerTexts {
  private readonly open = new Map<string, OpenText>();
  private readonly ended = new Map<string, ScannedText>();
  private readonly scanned = new Map<TextKind | CallHead, Map<string, ScannedText>>();
  /** A call may be sent several times, at first with few or none of its arguments. The fullest counts. */
  private readonly calls = new Map<CallHead, { readonly field: string; readonly written: string }>();
  private appended: OpenText[] = [];
  /** UTF-16 units of distinct text so far. */
  size = 0;

  constructor(private readonly guard: AnswerGuard) {}

  /** Whether a call has begun whose arguments are not whole. */
  get hasUnfinishedCall(): boolean {
    const isHalfWritten = ({ text }: Channel) => text !== "" && jsonOrText(text) === text;
    return [...this.open.values()].some(({ first, channel }) => first.call && isHalfWritten(channel));
  }

  /** Adds a delta. Nothing of it is cleared until `scanAppended` has run. */
  append(piece: Piece): Share {
    const text = this.open.get(piece.field) ?? this.begin(piece);
    const start = text.channel.text.length + text.unscanned.length;
    if (text.unscanned === "") this.appended.push(text);
    text.unscanned += piece.text;
    this.size += piece.text.length;
    return { piece, scanned: text.channel, start, end: start + piece.text.length };
  }

  async scanAppended(): Promise<void> {
    const { appended } = this;
    this.appended = [];
    for (const text of appended) {
      const { unscanned } = text;
      text.unscanned = "";
      await text.channel.push(unscanned, false);
    }
  }

  /** Scans the pieces of one whole text. */
  async addWhole(pieces: readonly [Piece, ...Piece[]]): Promise<Share[]> {
    const [first] = pieces;
    const text = pieces.length === 1 ? first.text : pieces.map((piece) => piece.text).join("");
    // Some events repeat the start or the end of a text that is still open. Scanned alone, that could hold half a value.
    const open = this.open.get(first.field);
    const streamed = open?.first.kind === first.kind ? open.channel : undefined;
    let end = streamed?.text.endsWith(text) ? streamed.text.length - text.length : 0;
    let scanned = streamed?.text.startsWith(text, end) ? streamed : this.scannedAs(first).get(text);
    if (!scanned) {
      this.size += text.length;
      scanned = await this.scan(first, text);
      this.scannedAs(first).set(text, scanned);
    }
    return pieces.map((piece) => {
      end += piece.text.length;
      return { piece, scanned, start: end - piece.text.length, end };
    });
  }

  /** Ends the texts in or under a field, or all of them. */
  async end(parent?: string): Promise<void> {
    for (const [field, { first, channel }] of this.open) {
      if (parent !== undefined && !`${field}.`.startsWith(`${parent}.`)) continue;
      this.open.delete(field);
      await channel.push("", true);
      const result = resultOf(channel);
      this.refuseCopiedQuestion(first, result.text);
      this.ended.set(field, result);
      this.scannedAs(first).set(result.text, result);
    }
  }

  /** The calls that have not been taken yet, as the app would get them: unmasked, and with any redactions. */
  takeCalls(depth: number): (AnswerCall & CallHead)[] {
    const calls: (AnswerCall & CallHead)[] = [];
    for (const [{ id, name, message, isBuiltIn, type, item }, { field, written }] of this.calls) {
      if (message === undefined) continue;
      const values = parseArguments(written || "{}", depth);
      calls.push({ id, name, message, isBuiltIn, type, item, field, written, arguments: values });
    }
    this.calls.clear();
    return calls;
  }

  streamed(field: string): ScannedText | undefined {
    return this.open.get(field)?.channel ?? this.ended.get(field);
  }

  private async scan(piece: Piece, text: string): Promise<ScannedText> {
    const { policy, ledger, masks } = this.guard;
    // With masking on, the same echo may stand for other values in the next request.
    const echo = piece.kind === "echo" && !masks && policy.revision + digestOf(text);
    const isToolName = piece.kind === "call" && !piece.call && this.guard.knowsTool(text);
    if (isToolName || (echo && cleanEchoes.get(echo))) return { text, cleared: text.length, edits: [] };
    const findingsBefore = ledger.findings.length;
    const channel = this.channelFor(piece);
    await channel.push(text, true);
    this.refuseCopiedQuestion(piece, text);
    if (echo && channel.edits.length === 0 && ledger.findings.length === findingsBefore) cleanEchoes.set(echo, true);
    return resultOf(channel);
  }

  /** Only what comes back as the assistant's own words could pass for a question. */
  private refuseCopiedQuestion({ kind, field }: Piece, text: string): void {
    if (kind === "text" || kind === "call") this.guard.gate.refuseCopiedQuestion(text, safeToLog(field));
  }

  private begin(first: Piece): OpenText {
    const context = isArguments(first.kind) ? "" : (this.ended.get(first.field)?.text.slice(-RESUME_CONTEXT) ?? "");
    const text = { first, channel: this.channelFor(first), unscanned: context };
    this.open.set(first.field, text);
    if (context !== "") this.appended.push(text);
    return text;
  }

  private channelFor({ field: wireField, kind, call: head }: Piece): Channel {
    const { guard, calls } = this;
    const field = safeToLog(wireField);
    if (!isArguments(kind)) return guard.open({ field, kind });
    // Arguments are held until they are complete.
    const channel = {
      text: "",
      cleared: 0,
      edits: [] as Edit[],
      async push(piece: string, final: boolean) {
        channel.text += piece;
        if (!final) return;
        const call = head && { id: head.id, name: head.name, arguments: jsonOrText(channel.text) };
        channel.edits = await guard.checkValues(channel.text, { field, kind, call });
        channel.cleared = channel.text.length;
        const written = applyEdits(channel.text, channel.edits);
        if (head && written.length >= (calls.get(head)?.written.length ?? 0)) calls.set(head, { field, written });
      },
    };
    return channel;
  }

  private scannedAs({ kind, call }: Piece): Map<string, ScannedText> {
    const scanned = this.scanned.get(call ?? kind) ?? new Map<string, ScannedText>();
    this.scanned.set(call ?? kind, scanned);
    return scanned;
  }
}
