import type { JsonObject } from "../../dialects/wire/json.js";
import type { JsonDocument } from "../../dialects/wire/json-document.js";
import type { ScannedText } from "./channel-set.js";
import { firstWhere } from "./first-where.js";

const OFFSET_KEYS = ["start_index", "end_index", "index"];

/** An edit counted in code points, as annotations count. */
interface Move {
  readonly start: number;
  readonly end: number;
  /** Where its replacement ends in the edited text. */
  readonly newEnd: number;
}

/** Moves annotations' offsets to where their text stands after a channel's edits. */
export class Citations {
  private readonly moves = new Map<ScannedText, Move[]>();

  shift(document: JsonDocument, annotation: JsonObject, channel: ScannedText): void {
    const moves = this.movesOf(channel);
    for (const key of OFFSET_KEYS) {
      const offset = annotation[key];
      if (typeof offset !== "number") continue;
      const before = moves[firstWhere(moves, ({ start }) => start >= offset) - 1];
      if (before) document.set(annotation, key, before.newEnd + Math.max(0, offset - before.end));
    }
  }

  private movesOf(channel: ScannedText): Move[] {
    const { text, edits } = channel;
    const moves = this.moves.get(channel) ?? [];
    this.moves.set(channel, moves);
    for (const edit of edits.slice(moves.length)) {
      const { end = 0, newEnd = 0 } = moves.at(-1) ?? {};
      const gap = codePoints(text.slice(edits[moves.length - 1]?.end ?? 0, edit.start));
      moves.push({
        start: end + gap,
        end: end + gap + codePoints(text.slice(edit.start, edit.end)),
        newEnd: newEnd + gap + codePoints(edit.text),
      });
    }
    return moves;
  }
}

function codePoints(text: string): number {
  return [...text].length;
}
