import type { Edit } from "../../base/edits.js";
import { FINDING_KINDS, type Finding, type TextScanner } from "../../base/finding.js";
import { inTurns } from "../../base/steps.js";
import type { Policy } from "../../policy/schema.js";
import { readStructured, structuredText } from "../../text/structured-text.js";
import type { Vault } from "../../vault/vault.js";
import type { CallGate, GatedInspection } from "../calls/call-gate.js";
import type { AnswerCall } from "../calls/objection.js";
import type { Conversation, ToolCall } from "../conversation.js";
import type { HeldValues } from "../held-values.js";
import type { Ledger } from "../ledger.js";
import { MASK_METHOD, type Masks } from "../masks.js";
import { withoutMedia } from "../media.js";
import type { RequestKnowledge } from "../request-knowledge.js";
import { Background } from "../tracing/background.js";
import { type Channel, StreamingChannel } from "./channel.js";
import { CHECKS, type CheckContext } from "./checks.js";
import { CodeBlocks } from "./code-blocks.js";
import { type Ruling, ruleOn, type TextKind } from "./ruling.js";

/** Where in an answer a text stands, and what it is. */
export interface AnswerText {
  readonly field: string;
  readonly kind: TextKind;
  readonly call?: ToolCall | undefined;
}

export type RulingListener = (finding: Finding, ruling: Ruling, about: AnswerText) => void;

/** Nobody can agree to a call without seeing where it goes. An account shows its last digits. */
const SHOWN_AS_DESTINATION = new Set(["EMAIL_ADDRESS", "PHONE_NUMBER", "IP_ADDRESS"]);
const SHOWN_DIGITS = 4;

/** The checks on one answer. Each gives edits, and writes its findings in the ledger. */
export class AnswerGuard implements CheckContext {
  readonly policy: Policy;
  readonly request: RequestKnowledge;
  private readonly conversation: Conversation;
  private readForLinks: Background | undefined;
  private tools: ReadonlySet<string> | undefined;
  readonly ledger: Ledger;
  readonly masks: Masks | undefined;
  readonly gate: CallGate;
  readonly hardened: boolean;
  readonly supplied = () => this.request.textsFrom();
  /** Whether anything was redacted, after which second copies of the text must go. */
  redacted = false;

  constructor(
    { policy, request, ledger, masks, gate, conversation }: GatedInspection,
    readonly vault: Vault,
    private readonly onRuling?: RulingListener,
  ) {
    this.policy = policy;
    this.request = request;
    this.conversation = conversation;
    this.ledger = ledger;
    this.masks = masks;
    this.gate = gate;
    this.hardened = ledger.hardened;
  }

  get background(): Background {
    this.readForLinks ??= new Background(this.conversation.parts, this.request.signal);
    return this.readForLinks;
  }

  /** Whether the app declared a tool of this name, or has run one. The name is then its own text, and needs no check. */
  knowsTool(name: string): boolean {
    const { toolNames, parts } = this.conversation;
    this.tools ??= new Set(
      toolNames.concat(parts.flatMap(({ form, calls: [call] }) => (form === "result" && call ? call.name : []))),
    );
    return this.tools.has(name);
  }

  /** For prose, which is cleared piece by piece. */
  open(about: AnswerText): Channel {
    const { kind, call } = about;
    const held = this.request.heldValues();
    const blocks =
      kind === "text" && this.policy.tool_calls.edits_in_text ? new CodeBlocks(() => channel.text) : undefined;
    /** Whether the findings in hand were made before all of the request was known. */
    let wasUninformed = false;
    const channel: Channel = new StreamingChannel(
      held instanceof Promise ? held.then((values) => this.scannersFor(kind, values)) : this.scannersFor(kind, held),
      (finding, text) => {
        const unmasked = finding.method === MASK_METHOD ? this.masks?.valueOf(text) : undefined;
        const standsAlone = unmasked !== undefined || (wasUninformed && !this.redacted);
        const [value, block] = [unmasked ?? text, blocks?.at(finding.start)];
        const sighting = { kind: finding.kind, rule: finding.rule, value, in: kind, call, block, standsAlone };
        const restored = unmasked && text.startsWith("%") ? encodeURIComponent(unmasked) : unmasked;
        return this.act(finding, ruleOn(sighting, this), about) ?? restored;
      },
      async () => {
        wasUninformed = await this.request.prepare();
      },
      this.request.signal,
    );
    return channel;
  }

  /** For a call's arguments or a hosted tool's record, which are read complete, as parsed values. */
  async checkValues(written: string, about: AnswerText): Promise<Edit[]> {
    const { text, rewrite } = await inTurns(readStructured(written), this.request.signal);
    const readable = about.kind === "record" ? withoutMedia(text) : text;
    if (readable !== text) this.ledger.unscanned.add("file");
    const channel = this.open(about);
    await channel.push(readable, true);
    if (channel.edits.length === 0) return [];
    return [{ start: 0, end: written.length, text: rewrite(channel.edits, this.masks?.numbers) }];
  }

  /** Lets the answer's calls pass, blocks it, or leaves a question in the gate. */
  async decideOn(calls: readonly AnswerCall[]): Promise<void> {
    if (!this.ledger.blockText)
      await this.gate.decide(calls, (json, destinations) => this.forReader(json, destinations));
  }

  /** A call may hold what a person may not see, so a question shows its arguments as an answer's text would. */
  private async forReader(json: string, destinations: readonly string[]): Promise<string> {
    const { text, rewrite } = structuredText(json);
    const bare = (value: string) => value.toLowerCase().replace(/[\s().-]/g, "");
    const places = new Set(destinations.map(bare));
    const channel = new StreamingChannel(
      this.scannersFor("text", await this.request.heldValues()),
      (finding, value) => {
        const { kind, rule } = finding;
        const sighting = { kind, rule, value, in: "text" } as const;
        if ((kind !== "pii" && kind !== "secret") || ruleOn(sighting, this) === "allow") return undefined;
        const { redaction } = FINDING_KINDS[kind];
        if (kind === "secret" || !places.has(bare(value))) return redaction;
        return SHOWN_AS_DESTINATION.has(rule) ? undefined : `${redaction} ending ${bare(value).slice(-SHOWN_DIGITS)}`;
      },
    );
    await channel.push(text, true);
    return rewrite(channel.edits);
  }

  /** Gives the text to put in a finding's place, if any. */
  private act(finding: Finding, ruling: Ruling, about: AnswerText): string | undefined {
    this.ledger.record("answer", about.field, finding, ruling);
    if (about.call) this.ledger.toolsByField.set(about.field, about.call.name);
    this.onRuling?.(finding, ruling, about);
    if (ruling !== "redact") return undefined;
    this.redacted = true;
    return FINDING_KINDS[finding.kind].redaction ?? "";
  }

  private scannersFor(kind: TextKind, held: HeldValues): TextScanner[] {
    const scanners: TextScanner[] = [];
    for (const [name, check] of CHECKS) {
      const scanner = check(this, kind, held);
      if (!scanner) continue;
      this.ledger.checks.add(name);
      scanners.push(scanner);
    }
    return scanners;
  }
}
