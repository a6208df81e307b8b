import type { ZodError } from "zod";

export type ErrorCode =
  | "invalid_config"
  | "invalid_input"
  | "unreadable_content"
  | "unauthorized"
  | "route_refused"
  | "too_large"
  | "unsupported_encoding"
  | "overloaded"
  | "check_failed"
  | "store_unavailable"
  | "upstream_unreachable"
  | "upstream_timeout"
  | "upstream_invalid";

/** A failure that the user can act on. Its message is shown and logged, so it never quotes a prompt or an answer. */
export class SidecarError extends Error {
  override readonly name = "SidecarError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function describeIssues({ issues }: ZodError): string {
  return issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": ")).join("; ");
}
