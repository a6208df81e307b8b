import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { z } from "zod";
import { parseQuery } from "../audit/decision-filter.js";
import { SidecarError } from "../base/errors.js";
import type { ApiError } from "./api-types.js";

export type AdminEnv = { Bindings: HttpBindings };

const MOST_BODY_MB = 4;

/** A form sends its empty fields too, and they mean "any". */
export function readQuery<Query>(context: Context, schema: z.ZodType<Query>): Query {
  return parseQuery(schema, Object.fromEntries(Object.entries(context.req.query()).filter(([, value]) => value)));
}

/** Hono's own body limit works only if its Node adapter replaces the global `Request`, which a library must not do. */
export async function readJson(context: Context<AdminEnv>): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of context.env.incoming.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MOST_BODY_MB * 2 ** 20) {
      throw new SidecarError(
        "too_large",
        `The body is over ${MOST_BODY_MB} MiB. Use \`sidecar scan\` for large texts.`,
      );
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    // The parser's own message quotes the body, which may be a prompt.
    throw new SidecarError("invalid_input", "The body is not valid JSON.");
  }
}

export function errorBody(code: string, message: string): ApiError {
  return { error: { code, message } };
}
