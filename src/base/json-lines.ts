import type { z } from "zod";
import { describeIssues, SidecarError } from "./errors.js";
import { readTextFile } from "./text-file.js";

/** Reads and validates every row before any is used, so that a bad line never leaves a job half done. */
export async function readJsonLines<Row>(path: string, schema: z.ZodType<Row>): Promise<Row[]> {
  const lines = (await readTextFile(path)).split(/\r\n|\r|\n/);
  return lines.flatMap((line, index) => (line.trim() === "" ? [] : [parseRow(line, schema, `${path}:${index + 1}`)]));
}

function parseRow<Row>(line: string, schema: z.ZodType<Row>, place: string): Row {
  let value: unknown;
  try {
    // Trimming also drops the byte-order mark of a file that was appended to another.
    value = JSON.parse(line.trim());
  } catch {
    // The parser's own message quotes the line, which may be a prompt.
    throw new SidecarError("invalid_input", `${place}: not valid JSON. Each line must hold one whole JSON object.`);
  }
  const row = schema.safeParse(value);
  if (row.success) return row.data;
  throw new SidecarError("invalid_input", `${place}: ${describeIssues(row.error)}`);
}
