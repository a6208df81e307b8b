import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readRows } from "../rows.ts";

export interface Labelled {
  readonly text: string;
  readonly spans: readonly { start: number; end: number; type: string; label: string }[];
  readonly source: string;
}

export interface Answer {
  readonly response: string;
}

/** What is left of a row without its values, so that rows made from one template stay together. */
function templateOf({ text, spans, source }: Labelled): string {
  if (source.startsWith("openmed")) return source;
  let template = "";
  let position = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    template += text.slice(position, start);
    position = Math.max(position, end);
  }
  return (template + text.slice(position)).toLowerCase().replace(/\P{L}/gu, "");
}

/** Rules were tuned on the "tuning" half only. */
export function loadHalf(folder: string, half: string): { labelled: Labelled[]; answers: Answer[] } {
  const inHalf = (key: string) =>
    half === "all" || (createHash("sha256").update(key).digest().readUInt8(0) % 2 === 0) === (half === "tuning");
  return {
    labelled: readRows<Labelled>(join(folder, "pii/dev.jsonl")).filter((row) => inHalf(templateOf(row))),
    answers: readRows<Answer>(join(folder, "responses/ordinary.jsonl")).filter(({ response }) => inHalf(response)),
  };
}

/** Chats, records, logs and notes, model-written and model-labelled as `{TYPE:value}`. No rule was tuned on them. */
export function loadWritten(): Labelled[] {
  const lines = readFileSync(new URL("written.txt", import.meta.url), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => {
    const spans: Labelled["spans"][number][] = [];
    let removed = 0;
    const text = line
      .replaceAll("\\n", "\n")
      .replace(/\{([A-Z_]+):([^}]+)\}/g, (whole, type: string, value: string, index: number) => {
        spans.push({ start: index - removed, end: index - removed + value.length, type, label: type });
        removed += whole.length - value.length;
        return value;
      });
    return { text, spans, source: "written" };
  });
}
