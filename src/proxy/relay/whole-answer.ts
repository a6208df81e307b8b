import type { Frame } from "../../dialects/wire/frame.js";
import { stringOr } from "../../dialects/wire/json.js";
import { blockError } from "../failures.js";
import { type AnswerScan, openQueue, parseFrame } from "./answer-scan.js";

export interface ScannedBody {
  readonly status: number;
  readonly body: Buffer | string;
  /** Set if the body is ours, whatever the provider's was. */
  readonly isJson?: true;
}

const decoder = new TextDecoder();

/** Scans an answer that came in one piece. A provider's error keeps its status, and may be any text. */
export async function scanWholeAnswer(status: number, bytes: Buffer, scan: AnswerScan): Promise<ScannedBody> {
  if (bytes.length === 0) return { status, body: bytes };
  const { dialect, limits } = scan;
  const text = decoder.decode(bytes);
  const isError = status >= 400;
  const json = isError ? tryFrame(text, scan) : parseFrame(text, limits);
  const frame = json ?? parseFrame(JSON.stringify({ error: text }), limits);
  // An error may quote a failed tool call, or be a JSON list, and a record is read as JSON if it is that.
  if (isError) frame.collect(frame.value, "", "record");
  else dialect.readAnswer(frame);
  frame.ending = "complete";

  await scan.beforeScan(frame);
  const queue = openQueue(scan);
  await queue.add(frame);
  const blockText = await scan.blockText();
  if (blockText !== undefined) {
    const answer = isError ? undefined : dialect.blockedAnswer(frame.value, blockText);
    const error = { ...blockError(blockText), ...(isError && { status }) };
    return {
      status: answer ? status : error.status,
      body: JSON.stringify(answer ?? dialect.errorBody(error)),
      isJson: true,
    };
  }
  // Only what the queue gives back is sure to have its edits.
  const released = (queue.take() ?? queue.takeRest()[0])?.toString();
  if (released === undefined) throw new Error("A finished answer was not cleared.");
  if (released === frame.document.text) return { status, body: bytes };
  return { status, body: json ? released : stringOr(JSON.parse(released).error) };
}

function tryFrame(text: string, { limits }: AnswerScan): Frame | undefined {
  try {
    return parseFrame(text, limits);
  } catch {
    return undefined;
  }
}
