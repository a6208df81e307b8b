import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { messageOf, SidecarError } from "./errors.js";

/** Reads a UTF-8 file, with or without a byte-order mark. `-` is standard input. */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw new SidecarError("invalid_input", `Cannot read ${path}: ${messageOf(error)}`);
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new SidecarError("invalid_input", `${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}
