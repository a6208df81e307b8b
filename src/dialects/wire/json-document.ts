import { visit } from "jsonc-parser";
import { applyEdits, type Edit } from "../../base/edits.js";
import { SidecarError } from "../../base/errors.js";
import { type Holder, isHolder, isObject, type JsonObject, type Key, valueAt } from "./json.js";

export interface JsonLimits {
  readonly depth: number;
  readonly values: number;
}

/** A JSON object whose edits are spliced into the original text, so that numbers and unknown fields keep their bytes. */
export class JsonDocument {
  readonly value: JsonObject;
  /** Parsers disagree on which of two equal keys counts, so the other side could read text that we never saw. */
  readonly hasDuplicateKeys: boolean;
  private edited: Map<Holder, Set<Key>> | undefined;
  private reshaped = false;

  constructor(
    readonly text: string,
    limits: JsonLimits,
  ) {
    const writtenKeys = measure(text, limits);
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      // The parser's own message quotes the text.
      throw new SidecarError("invalid_input", "The body is not valid JSON.");
    }
    if (!isObject(value)) throw new SidecarError("invalid_input", "The body must be a JSON object.");
    this.value = value;
    this.hasDuplicateKeys = countKeys(value) !== writtenKeys;
  }

  get isChanged(): boolean {
    return this.edited !== undefined || this.hasDuplicateKeys;
  }

  set(holder: Holder, key: Key, value: unknown): void {
    this.reshaped ||= value === undefined || !Object.hasOwn(holder, key);
    Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
    this.edited ??= new Map();
    this.edited.set(holder, (this.edited.get(holder) ?? new Set<Key>()).add(key));
  }

  toString(): string {
    if (this.reshaped || this.hasDuplicateKeys) return JSON.stringify(this.value);
    return this.edited ? applyEdits(this.text, this.locateEdits(this.edited)) : this.text;
  }

  private locateEdits(edited: ReadonlyMap<Holder, ReadonlySet<Key>>): Edit[] {
    const edits: Edit[] = [];
    const open: { holder: Holder | undefined; key: Key; replacement?: Omit<Edit, "end"> }[] = [];
    const enter = (start: number) => {
      const parent = open.at(-1);
      if (typeof parent?.key === "number") parent.key++;
      const value = parent ? parent.holder && valueAt(parent.holder, parent.key) : this.value;
      if (parent?.holder && edited.get(parent.holder)?.has(parent.key)) {
        open.push({ holder: undefined, key: -1, replacement: { start, text: JSON.stringify(value) } });
      } else open.push({ holder: isHolder(value) ? value : undefined, key: -1 });
    };
    const leave = (offset: number, length: number) => {
      const replacement = open.pop()?.replacement;
      if (replacement) edits.push({ ...replacement, end: offset + length });
    };
    visit(this.text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key) {
        const parent = open.at(-1);
        if (parent) parent.key = key;
      },
      onLiteralValue(_value, offset, length) {
        enter(offset);
        leave(offset, length);
      },
    });
    return edits;
  }
}

const [QUOTE, BACKSLASH, COLON, COMMA] = [0x22, 0x5c, 0x3a, 0x2c];
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = [0x7b, 0x7d, 0x5b, 0x5d];

/** Counts keys as written, and refuses a shape that would be costly to parse before any memory is spent on it. */
function measure(text: string, limits: JsonLimits): number {
  let keys = 0;
  let values = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === COLON) keys++;
    else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) depth--;
    else if (code === COMMA || code === OPEN_OBJECT || code === OPEN_ARRAY) {
      if (code !== COMMA && ++depth > limits.depth) {
        throw new SidecarError("too_large", `The JSON nests deeper than ${limits.depth} levels ("limits.depth").`);
      }
      if (++values > limits.values) {
        throw new SidecarError("too_large", `The JSON holds more than ${limits.values} values ("limits.values").`);
      }
    }
  }
  return keys;
}

function closingQuote(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return text.length;
}

function countKeys(holder: Holder): number {
  let count = 0;
  if (Array.isArray(holder)) {
    for (const item of holder) if (isHolder(item)) count += countKeys(item);
  } else {
    for (const key in holder) {
      const item = holder[key];
      count += isHolder(item) ? countKeys(item) + 1 : 1;
    }
  }
  return count;
}
