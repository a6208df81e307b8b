import { responses } from "../dialects/responses/responses.js";
import type { JsonDocument } from "../dialects/wire/json-document.js";
import { Inspection } from "../guard/inbound/inspection.js";
import { ThreatReports } from "../guard/inbound/threat-reports.js";
import { BLOCK_TEXTS, EARLIER_BLOCK_TEXT } from "../guard/notices.js";
import { EMPTY_PROMPT, type Prompt } from "../guard/prompt.js";
import type { Policy } from "../policy/schema.js";
import type { Decision } from "./decision.js";
import type { ProxyParts } from "./parts.js";
import type { AnswerScan } from "./relay/answer-scan.js";
import type { Target } from "./routes.js";
import { StoredContext } from "./stored-context.js";

export interface ScreenedRequest {
  readonly app: string;
  readonly policy: Policy;
  readonly target: Target;
  readonly body: { readonly document: JsonDocument; readonly prompt: Prompt } | undefined;
  /** Fetches something else from the same provider, with the same credentials. */
  get(target: Target): Promise<string>;
}

/** Everything that is checked and remembered for one request: its prompt first, and then its answer. */
export class Screening {
  readonly inspection: Inspection;
  private readonly reports: ThreatReports;
  private readonly stored: StoredContext | undefined;

  constructor(
    private readonly parts: ProxyParts,
    private readonly request: ScreenedRequest,
    private readonly decision: Decision,
  ) {
    const { app, policy, target, body, get } = request;
    const stored =
      target.route.dialect === responses
        ? new StoredContext(parts.responseStates, target, body?.document.value ?? {})
        : undefined;
    const recall = stored && (() => stored.recall(get, parts.config.limits));
    this.stored = stored;
    this.inspection = new Inspection(body?.prompt ?? EMPTY_PROMPT, policy, decision.ledger, recall);
    this.reports = new ThreatReports(parts.threats, this.inspection, { requestId: decision.id, app });
  }

  async checkPrompt(): Promise<void> {
    await this.parts.guard.inspect(this.inspection);
    await this.reports.reportPrompt();
    if (this.stored && !this.decision.ledger.blockedBy)
      this.decision.blockedEarlier = await this.stored.restore(this.inspection);
  }

  /** Waits for the live match, which ran while the provider was answering. */
  async prepareAnswer(): Promise<AnswerScan> {
    await this.reports.liveMatchSettled();
    const { inspection, stored } = this;
    const { ledger } = inspection;
    // In shadow mode a prompt that would have been blocked still gets an answer.
    const promptWasBlocked = ledger.blockedBy !== undefined;
    return {
      dialect: this.request.target.route.dialect,
      guard: this.parts.guard.guardAnswer(inspection),
      limits: this.parts.config.limits,
      beforeScan: (frame) => stored?.noteAnswer(frame, inspection),
      blockText: () => {
        if (this.decision.blockedEarlier) return Promise.resolve(EARLIER_BLOCK_TEXT);
        const text = ledger.blockedBy && BLOCK_TEXTS[ledger.blockedBy];
        if (text === undefined) return undefined;
        return promptWasBlocked ? Promise.resolve(text) : this.recordAnswerBlock().then(() => text);
      },
    };
  }

  private async recordAnswerBlock(): Promise<void> {
    const enforced = this.request.policy.mode === "enforce";
    await Promise.all([this.reports.reportBlock("answer"), enforced && this.stored?.noteBlock()]);
  }
}
