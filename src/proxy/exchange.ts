import type { IncomingMessage, ServerResponse } from "node:http";
import type { RequestTrace } from "../audit/audit.js";
import { SidecarError } from "../base/errors.js";
import type { AppConfig } from "../config/sections/proxy.js";
import { anthropic } from "../dialects/anthropic.js";
import { BLOCK_TEXTS, EARLIER_BLOCK_TEXT } from "../guard/notices.js";
import type { Policy } from "../policy/schema.js";
import { AnswerDelivery, readAnswer } from "./answer-delivery.js";
import { UNLISTED } from "./callers.js";
import { Client } from "./client.js";
import { Decision } from "./decision.js";
import { blockError, failureOf } from "./failures.js";
import { forwardedHeaders } from "./headers.js";
import type { ExchangeParts } from "./parts.js";
import { decodeRequest, parseRequest, readRequestBytes } from "./request-body.js";
import { refusalOf, type Target } from "./routes.js";
import { Screening } from "./screening.js";
import type { Upstream, UpstreamAnswer } from "./upstream/upstream.js";

const MOST_FIELDS_IN_HEADER = 20;

/** One request, from the app's first byte to its audit event. */
export class Exchange {
  private readonly client: Client;
  private readonly decision = new Decision();
  private readonly trace: RequestTrace;
  private readonly method: string;
  private readonly target: Target;
  private app: AppConfig = UNLISTED;
  private policy: Policy;
  private delivery: AnswerDelivery | undefined;
  private reserved = 0;
  private interruption: SidecarError | undefined;

  constructor(
    private readonly parts: ExchangeParts,
    private readonly request: IncomingMessage,
    response: ServerResponse,
    private readonly portOwner: AppConfig | undefined,
  ) {
    this.client = new Client(response);
    this.client.headers["x-sidecar-request-id"] = this.decision.id;
    this.trace = parts.audit.begin(request.headers.traceparent as string | undefined);
    this.method = request.method ?? "GET";
    this.target = parts.routes.match(this.method, request.url ?? "/");
    this.policy = parts.policies.get(UNLISTED.policy);
  }

  async run(): Promise<void> {
    const { admission, guard } = this.parts;
    try {
      await admission.enter();
      try {
        await this.serve();
      } finally {
        admission.leave(this.reserved);
      }
    } catch (error) {
      this.fail(this.interruption ?? error);
    }
    const { app, target, policy, client } = this;
    this.trace.end(this.decision.toEvent(app.name, target.route.name, policy, client.status, guard.reviewer.state));
  }

  /** Ends the request with an error, for a shutdown that cannot wait any longer. */
  interrupt(): void {
    this.interruption = new SidecarError("overloaded", "The sidecar is shutting down. Try again.");
    this.client.abort();
  }

  private async serve(): Promise<void> {
    const { parts, request, client, decision, target } = this;
    this.app = parts.callers.identify(request.headers, this.portOwner);
    this.policy = parts.policies.get(this.app.policy);
    const upstream = parts.upstreams.choose(this.app, target);
    const isShadow = this.policy.mode === "shadow";
    const { treatment } = target.route;
    if (request.headers.upgrade?.toLowerCase().includes("websocket")) {
      throw new SidecarError(
        "route_refused",
        "WebSocket traffic cannot be scanned, so it is refused. Use HTTP streaming.",
      );
    }
    if (treatment === "refuse" && !isShadow) throw refusalOf(this.method, target);

    const bytes = await readRequestBytes(request, parts.config.limits, this.reserve);
    let screened: Awaited<ReturnType<Exchange["screen"]>> | undefined;
    if (treatment === "scan") {
      const screening = decision.timed("inbound", () => this.screen(bytes, upstream));
      screened = await (isShadow ? screening.catch(this.noteFailure) : screening);
    } else if (treatment !== "listing") decision.ledger.unscanned.add("route");
    if (treatment === "refuse") decision.error = "route_refused";
    if (!isShadow && this.answerIfBlocked()) return;

    const hasBody = this.method !== "GET" && (this.method !== "DELETE" || treatment === "pass");
    const edited = !isShadow && screened?.document?.isChanged ? screened.document.toString() : undefined;
    const answer = await this.send(upstream, this.method, target, hasBody ? (edited ?? bytes) : undefined);
    const delivery = new AnswerDelivery(answer, client, decision);
    this.delivery = delivery;

    const isRedirectOrError = treatment === "listing" && answer.statusCode >= 300;
    const screening = screened?.screening ?? (isRedirectOrError ? this.screeningOf(undefined, upstream) : undefined);
    const scan = await (isShadow ? screening?.prepareAnswer().catch(this.noteFailure) : screening?.prepareAnswer());
    if (!scan) return delivery.unscanned();
    if (isShadow) return delivery.shadowed(scan, this.noteFailure);
    if (screening) this.announce(screening);
    return delivery.scanned(scan);
  }

  private async screen(bytes: Buffer, upstream: Upstream) {
    const { limits } = this.parts.config;
    const { dialect, name } = this.target.route;
    const isBodiless = this.method === "GET" || (bytes.length === 0 && /\{id\}|conversations/.test(name));
    const body = isBodiless
      ? undefined
      : parseRequest(await decodeRequest(this.request, bytes, limits, this.reserve), dialect, limits, this.reserve);
    const screening = this.screeningOf(body, upstream);
    await screening.checkPrompt();
    return { screening, document: body?.document };
  }

  private screeningOf(body: ReturnType<typeof parseRequest> | undefined, upstream: Upstream): Screening {
    const get = async (target: Target) =>
      String(await readAnswer(await this.send(upstream, "GET", target), this.parts.config.limits));
    return new Screening(
      this.parts,
      { app: this.app.name, policy: this.policy, target: this.target, body, get },
      this.decision,
    );
  }

  private send(upstream: Upstream, method: string, target: Target, body?: Buffer | string): Promise<UpstreamAnswer> {
    const headers = forwardedHeaders(this.request.headers);
    const encoding = this.request.headers["content-encoding"];
    if (encoding && Buffer.isBuffer(body)) headers["content-encoding"] = encoding;
    // The provider must read the body as we did, not as a form or in another character set.
    const isScanned = target.route.treatment === "scan" && this.policy.mode === "enforce";
    if (body && isScanned && !/^application\/json(; ?charset=utf-8)?$/i.test(String(headers["content-type"]))) {
      headers["content-type"] = "application/json";
    }
    if (this.trace.traceparent) headers.traceparent = this.trace.traceparent;
    return upstream.send({ method, target, headers, body, signal: this.client });
  }

  private answerIfBlocked(): boolean {
    const { ledger, blockedEarlier } = this.decision;
    const text = ledger.blockedBy ? BLOCK_TEXTS[ledger.blockedBy] : undefined;
    // A blocked response that is fetched again is answered as it was the first time, by the scan of its answer.
    const refusal = text ?? (blockedEarlier && !this.target.id ? EARLIER_BLOCK_TEXT : undefined);
    if (refusal) this.client.sendError(this.target.route.dialect, blockError(refusal));
    return refusal !== undefined;
  }

  private announce({ inspection: { replaced } }: Screening): void {
    if (replaced.size === 0) return;
    const fields = [...new Set([...replaced].map(({ field }) => field))];
    this.client.headers["x-sidecar-replaced"] = fields.slice(0, MOST_FIELDS_IN_HEADER).join(", ");
  }

  private readonly reserve = (more: number, total: number): void => {
    this.parts.admission.reserve(more, total);
    this.reserved += more;
  };

  private readonly noteFailure = (error: unknown): undefined => {
    this.decision.error = failureOf(error, this.decision.id, this.parts.log).code;
  };

  private fail(error: unknown): void {
    const { client, request, target, decision } = this;
    client.abort();
    if (client.hasLeft || (request.destroyed && !request.complete)) {
      client.hasLeft = true;
      return;
    }
    const failure = failureOf(error, decision.id, this.parts.log);
    decision.error = failure.code;
    if (client.hasStarted) this.delivery?.fail(failure);
    else client.sendError("anthropic-version" in request.headers ? anthropic : target.route.dialect, failure);
    // A client reads our answer only once it has sent all of its body.
    request.resume();
  }
}
