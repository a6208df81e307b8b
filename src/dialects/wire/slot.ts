import type { PromptText } from "../../guard/prompt.js";
import type { Holder, Key } from "./json.js";
import type { JsonDocument } from "./json-document.js";

/** How one kind of string in a request is written back. A missing function means that it cannot be. */
export interface SlotForm {
  readonly edited?: (text: string) => unknown;
  readonly removed?: (notice: string) => unknown;
}

const same = (text: string) => text;

export const PROSE: SlotForm = { edited: same, removed: same };
export const TOKEN: SlotForm = { edited: same };
export const FIXED: SlotForm = {};
export const JSON_TEXT: SlotForm = { edited: same, removed: (notice) => JSON.stringify({ notice }) };
export const JSON_VALUE: SlotForm = { edited: (text) => JSON.parse(text), removed: (notice) => ({ notice }) };

/** A string of a request, and the place that it came from. */
export class Slot implements PromptText {
  constructor(
    readonly text: string,
    private readonly form: SlotForm,
    private readonly document: JsonDocument,
    private readonly holder: Holder,
    private readonly key: Key,
  ) {}

  get removable(): boolean {
    return this.form.removed !== undefined;
  }

  get editable(): boolean {
    return this.form.edited !== undefined;
  }

  remove(notice: string): void {
    if (this.form.removed) this.document.set(this.holder, this.key, this.form.removed(notice));
  }

  rewrite(text: string): void {
    if (this.form.edited) this.document.set(this.holder, this.key, this.form.edited(text));
  }
}
