import type { PromptOrigin, Threats } from "../../threats/threats.js";
import { assistantTurnsAfter, joinTexts } from "../prompt.js";
import type { Attack, Inspection } from "./inspection.js";

/** A request full of attacks must not fill the fingerprint queue alone. The rest follow as its history is resent. */
const MOST_FINGERPRINTS_FOR_A_REQUEST = 4;

/** Tells the threat service what one request held: its attacks, its new texts, and whether its answer was blocked. */
export class ThreatReports {
  private liveMatch: Promise<void> | undefined;

  constructor(
    private readonly threats: Threats,
    private readonly inspection: Inspection,
    private readonly origin: PromptOrigin,
  ) {}

  /** Resolves when the prompt may be refused or forwarded. */
  async reportPrompt(): Promise<void> {
    const { attacks, ledger, policy } = this.inspection;
    const blocked = attacks.find(({ action }) => action === "block");
    // In shadow mode the prompt goes through whatever was found, so a peer's fingerprint must be able to find it.
    if (ledger.blockedBy && policy.mode === "shadow") this.matchKnownThreats();
    if (blocked) return this.fingerprint(blocked);
    if (ledger.blockedBy) return this.reportBlock("answer");

    const fresh = attacks.filter(({ cached }) => !cached.fingerprinted).slice(0, MOST_FINGERPRINTS_FOR_A_REQUEST);
    // The conversation goes on without these fingerprints if need be; its next turn brings them again.
    if (fresh.length > 0) await Promise.allSettled(fresh.map((attack) => this.fingerprint(attack)));

    this.matchKnownThreats();
    if (policy.threats.action !== "block") return;
    await this.liveMatch;
    if (ledger.blockedBy) await this.reportBlock("injection");
  }

  /** Resolves once it is known whether the answer must be hardened. */
  liveMatchSettled(): Promise<void> | undefined {
    return this.liveMatch;
  }

  /** For a block that no single attack explains: fingerprints the most suspicious new text. */
  async reportBlock(reason: "injection" | "answer"): Promise<void> {
    const [suspect] = this.newTexts().sort((a, b) => b.score - a.score);
    if (!suspect) return;
    const { ledger, policy, prompt } = this.inspection;
    const share = reason === "answer" && ledger.label === "SUSPICIOUS" && policy.mode === "enforce";
    await this.threats.recordBlocked({
      ...this.origin,
      ...suspect,
      reason,
      share,
      once: false,
      toolNames: prompt.toolNames,
    });
  }

  private async fingerprint({ text, cached, action }: Attack): Promise<void> {
    const { policy, prompt } = this.inspection;
    await this.threats.recordBlocked({
      ...this.origin,
      text,
      span: cached.verdict,
      reason: "injection",
      // Text that was only hardened is the operator's own, or too doubtful to warn others of.
      share: policy.mode === "enforce" && action !== "harden",
      once: action !== "block",
      toolNames: prompt.toolNames,
    });
    cached.fingerprinted = true;
  }

  private matchKnownThreats(): void {
    const { ledger, policy, replaced } = this.inspection;
    const texts = this.newTexts().filter(({ segment }) => policy.mode === "shadow" || !replaced.has(segment));
    const [first] = texts;
    if (!first) return;
    this.liveMatch = this.threats.observe({ ...this.origin, texts }, policy.threats)?.then((match) => {
      ledger.checks.add("threats");
      if (!match) return;
      const finding = { ...first.span, kind: "threat", rule: match.threatId, score: match.score } as const;
      ledger.record("prompt", first.segment.field, finding, policy.threats.action);
      ledger.hardened = true;
    });
    // A failure surfaces where the match is awaited, which never happens if the provider fails first.
    this.liveMatch?.catch(() => {});
  }

  private newTexts() {
    const { prompt, readings } = this.inspection;
    return prompt.segments.flatMap((segment, index) => {
      const isNew =
        (segment.source === "user" || segment.source === "tool_result") && assistantTurnsAfter(segment, prompt) === 0;
      if (!isNew) return [];
      const verdict = readings[index]?.cached.verdict;
      const text = readings[index]?.text ?? joinTexts(segment.texts);
      return [{ segment, text, span: verdict ?? { start: 0, end: text.length }, score: verdict?.score ?? 0 }];
    });
  }
}
