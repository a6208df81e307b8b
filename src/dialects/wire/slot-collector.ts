import { SidecarError } from "../../base/errors.js";
import type { Source, Unreadable } from "../../guard/prompt.js";
import { decodeTextFile, MEDIA_KEYS, mediaOf } from "./attachments.js";
import { type Holder, isObject, type JsonObject, type Key, stringOr, valueAt } from "./json.js";
import type { JsonDocument } from "./json-document.js";
import { isOpaque } from "./opaque-values.js";
import { FIXED, JSON_TEXT, JSON_VALUE, PROSE, Slot, type SlotForm, TOKEN } from "./slot.js";

const words = (list: string) => new Set(list.split(/\s+/));

const PROSE_KEYS = words("content text description output input prompt instructions refusal stdout stderr summary");
/** The request breaks if one of these becomes a notice. */
const STRUCTURAL_KEYS = words("pattern definition filename url server_url server_label");
/** For a hosted tool's own server. The model never sees them. */
const CREDENTIAL_KEYS = words("authorization authorization_token headers");
/** Parts that carry somebody else's text inside a user's or an assistant's message. */
const FOREIGN_PART = /^(file|input_file|document|search_result|(\w+_)?tool_result)$/;
const CASE_SENSITIVE_KEYS = words(
  "messages role content type text input prompt system instructions tools tool_calls stream model previous_response_id conversation",
);

/** A signed block cannot be edited, so it gives way whole. */
const SIGNED_BLOCK: SlotForm = { removed: (text) => ({ type: "text", text }) };
/** A key longer than this, or with a space in it, could carry a sentence. */
const PLAIN_KEY = /^\S{0,24}$/;

/** Go's JSON parser, which Ollama uses, would read `Role` or `meſſages` as the key itself. */
export function rejectCaseVariants(object: JsonObject): void {
  for (const key in object) {
    if (CASE_SENSITIVE_KEYS.has(key)) continue;
    const folded = key.toUpperCase().toLowerCase();
    if (folded !== key && CASE_SENSITIVE_KEYS.has(folded)) {
      throw new SidecarError("invalid_input", `The key "${folded}" must be written in plain lower case.`);
    }
  }
}

/** Finds every string under one value of a request, known field or not. */
export class SlotCollector {
  readonly own: Slot[] = [];
  /** One list for each attachment or tool result. */
  readonly foreign: Slot[][] = [];
  private readsEveryKey = false;

  constructor(
    private readonly document: JsonDocument,
    private readonly unreadable: Set<Unreadable>,
    private readonly source: Source,
  ) {}

  collect(holder: Holder, key: Key): this {
    this.readsEveryKey = this.source === "tool_description" || key === "prompt";
    this.visit(holder, key, typeof key === "string" ? key : "content", this.own, false);
    return this;
  }

  /** `name` is the nearest key above the value. */
  private visit(holder: Holder, key: Key, name: string, slots: Slot[], inMedia: boolean): void {
    const value = valueAt(holder, key);
    if (typeof value === "string") {
      if (value !== "" && !(isObject(holder) && this.isExempt(holder, name, value)))
        this.visitString(holder, key, name, value, slots, inMedia);
    } else if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) this.visit(value, index, name, slots, inMedia);
    } else if (isObject(value)) {
      if (this.source === "assistant" && typeof key === "string" && (name === "input" || name === "arguments")) {
        slots.push(new Slot(JSON.stringify(value), JSON_VALUE, this.document, holder, key));
      } else this.visitObject(holder, key, name, value, slots, inMedia);
    }
  }

  /** A model reads all of a schema, and prompt variables have any name, so there a long "id" or "type" is text. */
  private isExempt(holder: JsonObject, name: string, value: string): boolean {
    return isOpaque(holder, name, value) && (PLAIN_KEY.test(value) || !this.readsEveryKey);
  }

  private visitObject(
    holder: Holder,
    key: Key,
    name: string,
    object: JsonObject,
    outer: Slot[],
    inMedia: boolean,
  ): void {
    const type = stringOr(object.type);
    let slots = outer;
    if (name === "content") {
      rejectCaseVariants(object);
      if (outer === this.own && this.source !== "tool_result" && FOREIGN_PART.test(type)) slots = [];
    }
    const isDefinition = this.source === "tool_description";
    const media = isDefinition ? undefined : mediaOf(object);
    if (media) this.unreadable.add(media);
    if (type === "url" && name === "source" && !inMedia) this.unreadable.add("file");
    const holdsCredentials = isDefinition && (type === "mcp" || type === "url");

    for (const inner in object) {
      const value = object[inner];
      if (holdsCredentials && CREDENTIAL_KEYS.has(inner)) continue;
      if (!PLAIN_KEY.test(inner)) slots.push(new Slot(inner, FIXED, this.document, object, inner));
      if (inner === "thinking" && object.signature && typeof value === "string") {
        slots.push(new Slot(value, SIGNED_BLOCK, this.document, holder, key));
      } else this.visit(object, inner, inner, slots, inMedia || media !== undefined);
    }
    if (slots !== outer && slots.length > 0) this.foreign.push(slots);
  }

  private visitString(holder: Holder, key: Key, name: string, value: string, slots: Slot[], inMedia: boolean): void {
    if (inMedia && MEDIA_KEYS.has(name) && !value.includes(" ")) return;
    if (name === "file_data" || (name === "data" && isObject(holder) && holder.type === "base64")) {
      const file = decodeTextFile(value);
      if (file) slots.push(new Slot(file.text, file.form, this.document, holder, key));
      else this.unreadable.add("file");
    } else slots.push(new Slot(value, formOf(name, value), this.document, holder, key));
  }
}

function formOf(name: string, value: string): SlotForm {
  if (PROSE_KEYS.has(name)) return PROSE;
  if (name === "arguments") return JSON_TEXT;
  if (name === "name") return FIXED;
  return !STRUCTURAL_KEYS.has(name) && /[^!-~]/.test(value) ? PROSE : TOKEN;
}
