import { isAscii, transcode } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { SidecarError } from "../base/errors.js";
import { inTurns, pause, type Steps } from "../base/steps.js";
import { type Limits, MEGABYTE } from "../config/sections/proxy.js";
import type { Dialect } from "../dialects/dialect.js";
import { JsonDocument } from "../dialects/wire/json-document.js";
import { measure } from "../dialects/wire/json-text.js";
import { WireRequest } from "../dialects/wire/wire-request.js";
import { decoderFor, readAll } from "./bodies.js";
import type { Usage } from "./usage.js";

/** However short it is, a value takes the memory of this many bytes of text. */
const BYTES_FOR_A_VALUE = 24;
/** A string that is checked takes as much as this many values more. */
const VALUES_FOR_A_TEXT = 2;

/** From this length, a body is read in steps. */
const LONG_BODY = 262_144;
const JOINED_IN_A_MS = 1_000_000;

function admitting(limits: Limits, usage: Usage): (size: number) => void {
  let reserved = 0;
  return (size) => {
    refuseIfTooLarge(size, limits);
    usage.reserve(size - reserved, size);
    reserved = size;
  };
}

function refuseIfTooLarge(size: number, { body_mb }: Limits): void {
  if (size > body_mb * MEGABYTE) {
    throw new SidecarError("too_large", `The request body is larger than ${body_mb} MB ("limits.body_mb").`);
  }
}

export function readRequestBytes(request: IncomingMessage, limits: Limits, usage: Usage): Promise<Buffer> {
  refuseIfTooLarge(Number(request.headers["content-length"]), limits);
  return readAll(request, admitting(limits, usage));
}

export async function decodeRequest(
  request: IncomingMessage,
  bytes: Buffer,
  limits: Limits,
  usage: Usage,
): Promise<string> {
  const decoder = decoderFor(request.headers["content-encoding"]);
  try {
    const plain = decoder ? await readAll(decoder.end(bytes), admitting(limits, usage)) : bytes;
    if (plain.length <= LONG_BODY)
      return isAscii(plain) ? plain.toString("latin1") : withoutMark(toUtf16(plain).toString("utf16le"));
    // Its chunks were joined in this turn.
    await pause(usage, plain.length / JOINED_IN_A_MS);
    return await inTurns(decodeInSteps(plain), usage);
  } catch (error) {
    if (error instanceof SidecarError) throw error;
    throw new SidecarError("invalid_input", `The body is not ${decoder ? "validly compressed " : ""}UTF-8 text.`);
  } finally {
    decoder?.destroy();
  }
}

/** As strict as a fatal TextDecoder, and twice as fast once a text has one character outside ASCII. */
const toUtf16 = (bytes: Buffer) => transcode(bytes, "utf8", "utf16le");
const withoutMark = (text: string) => text.replace(/^\ufeff/, "");

function* decodeInSteps(bytes: Buffer): Steps<string> {
  const text = isAscii(bytes) ? bytes.toString("latin1") : yield* decodeUnicode(bytes);
  yield;
  return text;
}

function* decodeUnicode(bytes: Buffer): Steps<string> {
  const units = Buffer.allocUnsafe(2 * bytes.length);
  let length = 0;
  for (let at = 0, end = 0; at < bytes.length; at = end) {
    // A character's later bytes stay with its first.
    for (end = at + LONG_BODY; ((bytes[end] ?? 0) & 0xc0) === 0x80 && end < at + LONG_BODY + 3; ) end++;
    length += toUtf16(bytes.subarray(at, end)).copy(units, length);
    yield;
  }
  return withoutMark(units.toString("utf16le", 0, length));
}

export function parseBody(text: string, limits: Limits): JsonDocument {
  return withoutDuplicates(new JsonDocument(text, limits));
}

function withoutDuplicates(document: JsonDocument): JsonDocument {
  if (document.hasDuplicateKeys) {
    throw new SidecarError(
      "invalid_input",
      "An object in the body has the same key twice, which parsers read differently.",
    );
  }
  return document;
}

function* parseInSteps(
  text: string,
  dialect: Dialect,
  limits: Limits,
  countValues: (total: number) => void,
): Steps<WireRequest> {
  const written = measure(text, limits);
  // Other bodies are parsed during the pauses.
  countValues(written.values);
  yield;
  const document = withoutDuplicates(new JsonDocument(text, limits, written));
  yield;
  return yield* WireRequest.inSteps(document, dialect);
}

export async function parseRequest(text: string, dialect: Dialect, limits: Limits, usage: Usage): Promise<WireRequest> {
  let counted = 0;
  const countValues = (total: number) => {
    usage.reserve((total - counted) * BYTES_FOR_A_VALUE, total * BYTES_FOR_A_VALUE + text.length);
    counted = total;
  };
  const request =
    text.length > LONG_BODY
      ? await inTurns(parseInSteps(text, dialect, limits, countValues), usage)
      : new WireRequest(parseBody(text, limits), dialect);
  const { parts } = request.conversation;
  countValues(parts.reduce((sum, { texts }) => sum + VALUES_FOR_A_TEXT * texts.length, request.document.valueCount));
  if (parts.length > limits.messages) {
    throw new SidecarError("too_large", `The request has more than ${limits.messages} messages ("limits.messages").`);
  }
  const attached = await request.readFiles();
  if (attached > 0) usage.reserve(attached, attached + text.length);
  return request;
}
