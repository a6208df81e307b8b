export type JsonObject = Record<string, unknown>;
/** An object or an array. */
export type Holder = JsonObject | unknown[];
export type Key = string | number;

/** Where a value stands. */
export interface Place {
  readonly holder: Holder;
  readonly key: Key;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isHolder(value: unknown): value is Holder {
  return typeof value === "object" && value !== null;
}

export function valueAt(holder: Holder, key: Key): unknown {
  return (holder as Record<Key, unknown>)[key];
}

export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function stringOr(value: unknown, fallback = ""): string {
  return typeof value === "string" ? value : fallback;
}

/** An index from the wire, made safe to use in a field's name. */
export function indexOr(value: unknown, fallback = 0): number {
  return Number.isSafeInteger(value) ? (value as number) : fallback;
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
