import { z } from "zod";
import type { Address } from "../../base/listener.js";

/** A string that is resolved against the config file's folder. */
export type PathField = z.ZodType<string, string>;

const HOST_AND_PORT = /^(?:(?:\[(?<bracketed>[^\]]+)\]|(?<plain>[^:\s/]+)):)?(?<port>\d{1,5})$/;

/** `host:port`, or a port alone for loopback. */
export const address = z.union([z.string(), z.int()]).transform((value, context): Address => {
  const parts = HOST_AND_PORT.exec(String(value))?.groups;
  if (!parts || Number(parts.port) > 65_535) {
    context.addIssue("expected host:port, such as 127.0.0.1:8787");
    return z.NEVER;
  }
  return { host: parts.bracketed ?? parts.plain ?? "127.0.0.1", port: Number(parts.port) };
});

export const httpUrl = z.url({ protocol: /^https?$/, error: "expected an http:// or https:// URL" });
