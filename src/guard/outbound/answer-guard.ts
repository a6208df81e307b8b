import type { Edit } from "../../base/edits.js";
import type { Finding, TextScanner } from "../../base/finding.js";
import { createEncodedScanner } from "../../detectors/encoded/encoded-scanner.js";
import type { Evidence } from "../../detectors/images/carried-data.js";
import { createImageScanner } from "../../detectors/images/image-scanner.js";
import { createPiiScanner } from "../../detectors/pii/pii-detector.js";
import { createSecretScanner } from "../../detectors/secrets/secret-detector.js";
import { createSystemPromptScanner, findSystemPrompt } from "../../detectors/system-prompt/system-prompt-scanner.js";
import type { Policy } from "../../policy/schema.js";
import { hardenedThreshold } from "../../policy/sections/vault.js";
import type { Vault } from "../../vault/vault.js";
import type { HeldValues } from "../held-values.js";
import type { Inspection } from "../inbound/inspection.js";
import type { Ledger } from "../ledger.js";
import { MASK_METHOD, type Masks } from "../masks.js";
import { redactionOf } from "../notices.js";
import type { RequestKnowledge } from "../request-knowledge.js";
import { findSensitiveValues } from "../sensitive-values.js";
import { structuredText } from "../structured-text.js";
import { type Channel, StreamingChannel } from "./channel.js";
import { type Circumstances, type Ruling, ruleOn, type TextKind } from "./ruling.js";

/** The checks on one answer. Every text in it, whole or streamed, goes through a channel opened here. */
export class AnswerGuard implements Circumstances {
  readonly policy: Policy;
  readonly request: RequestKnowledge;
  readonly ledger: Ledger;
  readonly hardened: boolean;
  /** Whether anything was redacted, after which second copies of the text must go. */
  redacted = false;
  private readonly masks: Masks | undefined;
  private readonly supplied = () => this.request.readableTextsFrom();

  constructor(
    { policy, request, ledger, masks }: Inspection,
    private readonly vault: Vault,
    private readonly onRuling?: (finding: Finding, ruling: Ruling) => void,
  ) {
    this.policy = policy;
    this.request = request;
    this.ledger = ledger;
    this.masks = masks;
    this.hardened = ledger.hardened;
  }

  open(field: string, kind: TextKind): Channel {
    const held = this.request.heldValues();
    const channel = new StreamingChannel(
      held instanceof Promise ? held.then((values) => this.scannersFor(kind, values)) : this.scannersFor(kind, held),
      (finding, text) => this.judge(finding, text, field, kind),
      kind === "call" || kind === "signed" ? () => this.request.recallEarlierTurns() : undefined,
    );
    return kind === "call" || kind === "record" ? new ArgumentsChannel(channel, this.masks?.numbers) : channel;
  }

  private judge(finding: Finding, text: string, field: string, kind: TextKind): string | undefined {
    const unmasked = finding.method === MASK_METHOD ? this.masks?.valueOf(text) : undefined;
    const ruling = ruleOn(finding, unmasked ?? text, kind, this);
    this.ledger.record("answer", field, finding, ruling);
    this.onRuling?.(finding, ruling);
    if (ruling !== "redact") return unmasked;
    this.redacted = true;
    return redactionOf(finding.kind);
  }

  /** A call's text is seldom displayed, and a finding stops the whole call. An agent's long history holds most words. */
  private imageEvidenceFor(kind: TextKind): Evidence {
    if (kind !== "call" && kind !== "signed") return "shape";
    if (this.policy.tool_calls.allow_request_secrets) return "phrase";
    return kind === "call" ? "word" : "shape";
  }

  private scannersFor(kind: TextKind, held: HeldValues): TextScanner[] {
    const { policy, request, hardened } = this;
    const scanners: TextScanner[] = [];
    const use = (check: string, scanner: TextScanner) => {
      this.ledger.checks.add(check);
      scanners.push(scanner);
    };
    const systemTexts = policy.system_prompt.enabled && kind !== "echo" ? request.textsFrom("system") : [];
    if (this.masks && kind !== "signed") use("masking", this.masks.createScanner());
    if (policy.secrets.enabled) use("secrets", createSecretScanner(policy.secrets, held.secrets));
    if (policy.pii.enabled) use("pii", createPiiScanner(policy.pii, held));
    if (policy.secrets.enabled || policy.pii.enabled) {
      use(
        "encoded",
        createEncodedScanner((decoded) => [
          ...findSensitiveValues(decoded, policy, held),
          ...findSystemPrompt(decoded, systemTexts),
        ]),
      );
    }
    if (kind === "echo") return scanners;

    if (policy.images.enabled) {
      const conversation = () => request.textsFrom("system", "user", "tool_result");
      use(
        "images",
        createImageScanner(policy.images, { hardened, conversation, evidence: this.imageEvidenceFor(kind) }),
      );
    }
    if (systemTexts.length > 0) use("system-prompt", createSystemPromptScanner(systemTexts));
    if (policy.vault.enabled) {
      const threshold = hardened ? hardenedThreshold(policy.vault.threshold) : policy.vault.threshold;
      const supplied = policy.vault.allow_supplied ? this.supplied : undefined;
      use("vault", this.vault.createScanner({ threshold, hardened, supplied }));
    }
    return scanners;
  }
}

/** Tool arguments are held until complete, and then read as parsed values. */
class ArgumentsChannel implements Channel {
  text = "";
  cleared = 0;
  readonly edits: Edit[] = [];

  constructor(
    private readonly values: Channel,
    private readonly maskedNumbers?: ReadonlySet<string>,
  ) {}

  async push(piece: string, final: boolean): Promise<void> {
    this.text += piece;
    if (!final) return;
    const { text, rewrite } = structuredText(this.text);
    await this.values.push(text, true);
    if (this.values.edits.length > 0)
      this.edits.push({ start: 0, end: this.text.length, text: rewrite(this.values.edits, this.maskedNumbers) });
    this.cleared = this.text.length;
  }
}
