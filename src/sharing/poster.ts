import { rootCertificates } from "node:tls";
import { Agent, request } from "undici";
import { messageOf, SidecarError } from "../base/errors.js";
import { MAX_MESSAGE_BYTES } from "./messages.js";

const POST_TIMEOUT_MS = 5_000;
/** Long enough for one post and the queries around it. */
export const LEASE_MS = POST_TIMEOUT_MS + 1_000;

/** Posts JSON, with a bound on the time and on the size of the answer. Redirects are not followed. */
export class Poster {
  closed = false;
  private readonly agent: Agent;

  constructor(extraAuthority: string | undefined) {
    const connect = extraAuthority ? { ca: [...rootCertificates, extraAuthority] } : {};
    this.agent = new Agent({ connect, maxResponseSize: MAX_MESSAGE_BYTES });
  }

  async post(
    url: string,
    body: unknown,
    headers: Record<string, string> = {},
  ): Promise<{ status: number; text: string }> {
    try {
      const response = await request(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        body: JSON.stringify(body),
        dispatcher: this.agent,
        signal: AbortSignal.timeout(POST_TIMEOUT_MS),
      });
      return { status: response.statusCode, text: await response.body.text() };
    } catch (error) {
      // Only the host is named: a webhook's path is often its password.
      const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
      throw new SidecarError("upstream_unreachable", `No answer from ${new URL(url).host}: ${cause}`);
    }
  }

  close(): Promise<void> {
    this.closed = true;
    return this.agent.destroy();
  }
}
