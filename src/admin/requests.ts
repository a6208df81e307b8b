import type { Context } from "hono";
import type { z } from "zod";
import { parseQuery } from "../audit/decision-filter.js";
import { SidecarError } from "../base/errors.js";
import type { ApiError } from "./api-types.js";

/** A form sends its empty fields too, and they mean "any". */
export function readQuery<Query>(context: Context, schema: z.ZodType<Query>): Query {
  return parseQuery(schema, Object.fromEntries(Object.entries(context.req.query()).filter(([, value]) => value)));
}

export function readJson(context: Context): Promise<unknown> {
  // The parser's own message quotes the body, which may be a prompt.
  return context.req.json().catch(() => {
    throw new SidecarError("invalid_input", "The body is not valid JSON.");
  });
}

export function errorBody(code: string, message: string): ApiError {
  return { error: { code, message } };
}
