/** Who wrote a text. A `document` is embedded or moderated, and so instructs no model. */
export type Source = "system" | "user" | "assistant" | "tool_result" | "tool_description" | "document";

export type Unreadable = "image" | "audio" | "file" | "token_ids" | "audio_answer" | "stored_context";

/** One string of a request. */
export interface PromptText {
  readonly text: string;
  /** False for what the request's structure depends on, such as a tool's name. */
  readonly removable: boolean;
  /** False for text that the provider has signed, and for keys. */
  readonly editable: boolean;
  remove(notice: string): void;
  rewrite(text: string): void;
}

/** Strings that a model reads together, such as the parts of one message. */
export interface Segment {
  readonly source: Source;
  readonly field: string;
  /** How many assistant turns came before it. */
  readonly turn: number;
  readonly texts: readonly PromptText[];
  /** Set by `digestOfSegment`. */
  digest?: string;
}

export interface Prompt {
  readonly segments: readonly Segment[];
  readonly assistantTurns: number;
  /** Set if the provider holds earlier turns, which the request does not repeat. */
  readonly continuesStoredTurns?: boolean;
  readonly unreadable: ReadonlySet<Unreadable>;
  readonly toolNames: readonly string[];
}

export const EMPTY_PROMPT: Prompt = { segments: [], assistantTurns: 0, unreadable: new Set(), toolNames: [] };

export function joinTexts(texts: readonly PromptText[]): string {
  return texts.length === 1 ? (texts[0]?.text ?? "") : texts.map(({ text }) => text).join("\n");
}

/** An assistant turn does not follow itself. */
export function assistantTurnsAfter(segment: Segment, prompt: Prompt): number {
  return prompt.assistantTurns - segment.turn - (segment.source === "assistant" ? 1 : 0);
}

/** A text that belongs to no request body. */
export class PlainText implements PromptText {
  readonly removable = true;
  readonly editable = true;
  current: string;

  constructor(readonly text: string) {
    this.current = text;
  }

  remove(notice: string): void {
    this.current = notice;
  }

  rewrite(text: string): void {
    this.current = text;
  }
}
