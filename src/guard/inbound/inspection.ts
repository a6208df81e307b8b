import { setImmediate as nextTurn } from "node:timers/promises";
import type { FindingAction } from "../../audit/decision-event.js";
import type { Finding } from "../../base/finding.js";
import type { Policy } from "../../policy/schema.js";
import type { Vault } from "../../vault/vault.js";
import type { Ledger } from "../ledger.js";
import { Masks } from "../masks.js";
import { INJECTION_NOTICE, VAULT_NOTICE } from "../notices.js";
import { joinTexts, type Prompt, type Segment } from "../prompt.js";
import { type Recall, RequestKnowledge } from "../request-knowledge.js";
import { structuredText } from "../structured-text.js";
import { injectionAction, isNewUserText, stillHardens } from "./injection-action.js";
import { type Reading, readSegments } from "./readings.js";
import { refuseUnreadable } from "./unreadable.js";
import type { VerdictCache } from "./verdict-cache.js";

export interface Attack extends Reading {
  readonly action: FindingAction;
}

const MASKED_BETWEEN_PAUSES = 100_000;

/** The checks on one request. It edits the prompt's texts and writes its decisions in the ledger. */
export class Inspection {
  readonly request: RequestKnowledge;
  readonly attacks: Attack[] = [];
  /** The fields whose text gave way to a notice. */
  readonly replaced = new Set<Segment>();
  readings: readonly Reading[] = [];
  masks: Masks | undefined;

  constructor(
    readonly prompt: Prompt,
    readonly policy: Policy,
    readonly ledger: Ledger,
    recall?: Recall,
  ) {
    this.request = new RequestKnowledge(policy, recall);
  }

  async run(verdicts: VerdictCache, vault: Vault): Promise<void> {
    const { prompt, policy, ledger } = this;
    for (const kind of prompt.unreadable) {
      refuseUnreadable(kind, policy);
      ledger.unscanned.add(kind);
    }
    if (policy.injection.enabled && prompt.segments.length > 0) await this.checkInjection(verdicts);
    if (policy.vault.enabled && policy.vault.check_prompts && !ledger.blockedBy) await this.checkVault(vault);
    this.request.add(this.forwarded());
    if (policy.masking.enabled && !ledger.blockedBy) await this.mask();
  }

  private forwarded(): readonly Segment[] {
    const { segments } = this.prompt;
    return this.replaced.size > 0 ? segments.filter((segment) => !this.replaced.has(segment)) : segments;
  }

  private async checkInjection(verdicts: VerdictCache): Promise<void> {
    const { prompt, policy, ledger } = this;
    ledger.checks.add("rules").add("classifier");
    this.readings = await readSegments(prompt.segments, policy, verdicts);
    for (const reading of this.readings) {
      const { verdict } = reading.cached;
      const [segment] = reading.segments;
      if (verdict.reviewed) ledger.checks.add("deberta");
      if (verdict.label === "SAFE") continue;

      let action = injectionAction(verdict, segment, prompt, policy);
      if (action === "replace" && !(await this.canRemove(reading, verdicts))) action = "block";
      ledger.record("prompt", segment.field, { ...verdict, kind: "injection" }, action);
      if (action === "replace") for (const part of reading.segments) this.replace(part, INJECTION_NOTICE);
      if (action === "allow") continue;
      if (verdict.label === "INJECTION") this.attacks.push({ ...reading, action });
      if (ledger.label !== "INJECTION") ledger.label = verdict.label;
      ledger.hardened ||= stillHardens(verdict, segment, prompt);
    }
  }

  /** An attack that sits in what has to stay, such as a tool's name, can only be blocked. */
  private async canRemove({ segments }: Reading, verdicts: VerdictCache): Promise<boolean> {
    const remains = segments
      .map(({ source, field, turn, texts }) => ({
        source,
        field,
        turn,
        texts: texts.filter(({ removable }) => !removable),
      }))
      .filter(({ texts }) => texts.length > 0);
    const readings = await readSegments(remains, this.policy, verdicts);
    return readings.every(({ cached }) => cached.verdict.label !== "INJECTION");
  }

  private async checkVault(vault: Vault): Promise<void> {
    this.ledger.checks.add("vault");
    for (const segment of this.forwarded()) {
      const scanner = vault.createScanner({ threshold: this.policy.vault.threshold, hardened: false });
      const leak: Finding | undefined = (await scanner.push(structuredText(joinTexts(segment.texts)).text, true))
        .findings[0];
      if (!leak) continue;
      // As with an injection, old turns and tool text give way, so that the conversation survives.
      const givesWay =
        segment.source !== "system" &&
        segment.source !== "document" &&
        !isNewUserText(segment, this.prompt) &&
        segment.texts.some(({ removable }) => removable);
      this.ledger.record("prompt", segment.field, leak, givesWay ? "replace" : "block");
      if (givesWay) this.replace(segment, VAULT_NOTICE);
    }
  }

  private replace(segment: Segment, notice: string): void {
    this.replaced.add(segment);
    for (const text of segment.texts) if (text.removable) text.remove(notice);
  }

  private async mask(): Promise<void> {
    this.ledger.checks.add("masking");
    this.masks = new Masks(this.policy, this.request, this.prompt.continuesStoredTurns);
    const held = await this.request.heldValues();
    let sincePause = 0;
    for (const segment of this.forwarded()) {
      this.masks.hide(segment, held, this.ledger);
      sincePause += segment.texts.reduce((total, { text }) => total + text.length, 0);
      if (sincePause < MASKED_BETWEEN_PAUSES) continue;
      sincePause = 0;
      await nextTurn();
    }
  }
}
