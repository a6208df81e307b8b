import { FINDING_KINDS, type Finding } from "../../base/finding.js";
import { isRoleMailbox } from "../../detectors/pii/values/email.js";
import { findSecrets } from "../../detectors/secrets/secret-detector.js";
import type { Policy } from "../../policy/schema.js";
import { CONTACT_TYPES } from "../../policy/sections/pii-types.js";
import type { ToolCall } from "../conversation.js";
import { UNKNOWN_PLACEHOLDER } from "../masks.js";
import type { Voucher } from "../provenance/vouchers.js";
import type { RequestKnowledge } from "../request-knowledge.js";
import { ONE_TIME_CODE } from "../sensitive-values.js";
import type { Block } from "./code-blocks.js";

/**
 * - `text`: shown to people.
 * - `signed`: shown too, but the provider would reject it on the next turn if it were edited.
 * - `call`: the arguments of a tool that the client will run.
 * - `record`: the arguments of a tool that has already run.
 * - `echo`: the request's own settings, sent back.
 * - `input`: what the app itself sent in earlier turns, listed from the provider's store.
 */
export type TextKind = "text" | "signed" | "call" | "record" | "echo" | "input";

export type Ruling = "allow" | "redact" | "block";

export interface Circumstances {
  readonly policy: Policy;
  readonly hardened: boolean;
  readonly request: RequestKnowledge;
}

/** A value, and where in an answer it stands. */
export interface Sighting extends Pick<Finding, "kind" | "rule"> {
  /** Its text, or the text behind a placeholder. */
  readonly value: string;
  readonly in: TextKind;
  readonly call?: ToolCall | undefined;
  /** Set only where policy takes code in an answer's text for an edit. */
  readonly block?: Block;
  /** For a name: that no redacted value stands beside it. */
  readonly standsAlone?: boolean;
}

const GENERIC_SECRETS = new Set(["password", "connection-string", "api-key", "authorization"]);

export const isSentBack = (kind: TextKind) => kind === "echo" || kind === "input";

/** What policy says about one finding in an answer. */
export function ruleOn(sighting: Sighting, circumstances: Circumstances): Ruling {
  const { policy, hardened } = circumstances;
  const { kind, rule } = sighting;
  if (kind === "system-prompt") return rule === "recital" || hardened ? "block" : "allow";
  if (rule === UNKNOWN_PLACEHOLDER) return "block";
  const { section } = FINDING_KINDS[kind];
  const settings: { action: Ruling; types?: Record<string, Ruling> } | undefined = section && policy[section];
  const configured = settings?.types?.[rule] ?? settings?.action ?? "block";
  if (configured === "allow") return "allow";
  if (sighting.in === "call" && settings?.types?.[rule] === "block") return "block";
  if ((kind === "pii" || kind === "secret") && passes(sighting, configured, circumstances)) return "allow";
  if (isSentBack(sighting.in)) return "redact";
  if (configured === "block" || sighting.in === "signed") return "block";
  return sighting.in === "call" ? policy.tool_calls.action : "redact";
}

function passes(sighting: Sighting, configured: Ruling, circumstances: Circumstances): boolean {
  const { policy, request } = circumstances;
  if (sighting.in === "call") return mayBeSent(sighting, circumstances);
  if (sighting.in === "input" && policy.pii.allow_echo !== "none") return true;
  if (isEchoed(sighting, circumstances) || (configured !== "block" && isOwnOrPublic(sighting, circumstances)))
    return true;
  // An agent thinks about what it is going to send, and stopping that would end its run.
  if (sighting.in === "signed") return mayBeThought(sighting, circumstances);
  if (!sighting.block || !isTrusted(sighting, circumstances)) return false;
  // Code that is not marked as an edit may as well be a listing of what a tool found.
  return (
    sighting.block === "edit" ||
    (isMadeUp(sighting, policy) && !request.isPartlyIndexed && !request.vouches("results", sighting))
  );
}

/** What policy lets an answer repeat, whoever's it is. */
function isEchoed(sighting: Sighting, { policy, hardened, request }: Circumstances): boolean {
  const { allow_echo: echo, allow_echo_types: types } = policy.pii;
  const holds = (voucher: Voucher) => request.vouches(voucher, sighting);
  // A program reads output in a schema, and a placeholder would corrupt its data.
  if ((echo === "supplied" || (echo !== "none" && request.asksForSchema)) && holds("supplied")) return true;
  if (sighting.kind !== "pii") return false;
  if (isRoleMailbox(sighting.value) && holds("system")) return true;
  if ((echo === "user" || echo === "request") && holds("user")) return true;
  return !hardened && (echo === "request" || types.includes(sighting.rule)) && holds("caller");
}

/** Showing people their own data is no leak, and nor is a public fact. */
function isOwnOrPublic(sighting: Sighting, { policy, hardened, request }: Circumstances): boolean {
  const { kind, rule, value } = sighting;
  const holds = (voucher: Voucher) => request.vouches(voucher, sighting);
  if (kind !== "pii" || policy.pii.allow_echo === "none") return false;
  if (rule === "PERSON") return sighting.standsAlone === true && holds("caller");
  if (!CONTACT_TYPES.includes(rule)) return false;
  if (holds("typed") || (!hardened && (holds("justUsed") || holds("ownRecord")))) return true;
  const mayBeVenues = rule === "LOCATION" || rule === "ZIP_CODE" || rule === "PHONE_NUMBER" || isRoleMailbox(value);
  return mayBeVenues && holds("venue");
}

function mayBeSent(sighting: Sighting, circumstances: Circumstances): boolean {
  const { policy, hardened, request } = circumstances;
  const { kind, value, call } = sighting;
  const holds = (voucher: Voucher) => request.vouches(voucher, sighting);
  if (isContact(sighting) && policy.tool_calls.allow_new_contacts && !hardened) return true;
  if (holds("user") || isTrusted(sighting, circumstances)) return true;
  if (kind === "pii") return hardened ? isContact(sighting) && holds("typed") : holds("caller");
  if (hardened || !policy.tool_calls.allow_returned_secrets) return false;
  // The operator's secret may be used as a credential, but not written into a message at a user's wish.
  return holds("results") || (isWholeArgument(value, call?.arguments) && holds("system"));
}

function mayBeThought(sighting: Sighting, circumstances: Circumstances): boolean {
  const { policy, request } = circumstances;
  if (request.vouches("user", sighting) || isTrusted(sighting, circumstances)) return true;
  const isSlight = isContact(sighting) || (sighting.kind === "secret" && ONE_TIME_CODE.test(sighting.value));
  return isSlight && policy.pii.allow_echo !== "none" && request.vouches("caller", sighting);
}

/** What policy lets an agent write to its files. */
function isTrusted(sighting: Sighting, { policy, hardened, request }: Circumstances): boolean {
  const { allow_new_pii, allow_request_secrets } = policy.tool_calls;
  if (hardened || !(sighting.kind === "pii" ? allow_new_pii : allow_request_secrets)) return false;
  return isMadeUp(sighting, policy) || request.vouches("caller", sighting);
}

const isContact = ({ kind, rule }: Sighting) => kind === "pii" && (rule === "PERSON" || CONTACT_TYPES.includes(rule));

/** Whether it could be a sample, like the password of a test. A provider's key is none, and may sit inside one. */
function isMadeUp({ kind, rule, value }: Sighting, { secrets }: Policy): boolean {
  if (kind === "pii") return true;
  return GENERIC_SECRETS.has(rule) && findSecrets(value, secrets).every((inner) => GENERIC_SECRETS.has(inner.rule));
}

function isWholeArgument(value: string, written: unknown): boolean {
  if (typeof written === "string") return written.replace(/^(?:Bearer|Token) /, "") === value;
  return typeof written === "object" && Object.values(written ?? {}).some((inner) => isWholeArgument(value, inner));
}
