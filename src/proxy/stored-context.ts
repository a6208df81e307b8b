import { SidecarError } from "../base/errors.js";
import type { Limits } from "../config/sections/proxy.js";
import { readStoredItems } from "../dialects/responses/responses.js";
import type { Frame } from "../dialects/wire/frame.js";
import { isObject, type JsonObject, objectsIn, stringOr } from "../dialects/wire/json.js";
import type { Inspection } from "../guard/inbound/inspection.js";
import { PlainText, type Segment } from "../guard/prompt.js";
import type { ResponseStates } from "../store/response-states.js";
import { parseFrame } from "./relay/answer-scan.js";
import type { Target } from "./routes.js";

/** Marks a response that was hardened only by the one before it: that holds when it is fetched, and ends there. */
const INHERITED = "inherited:";

/** What a Responses request refers to by id, and what later requests must know of its answer. */
export class StoredContext {
  private readonly fetched: string | undefined;
  private readonly previous: string | undefined;
  private readonly conversation: string | undefined;
  private answerId: string | undefined;
  private isInherited = false;

  constructor(
    private readonly states: ResponseStates,
    private readonly target: Target,
    body: JsonObject,
  ) {
    const inConversation = target.path.startsWith("/conversations");
    const { conversation, previous_response_id: previous } = body;
    this.fetched = inConversation ? undefined : target.id;
    this.previous = stringOr(previous) || undefined;
    this.conversation = inConversation
      ? target.id
      : stringOr(isObject(conversation) ? conversation.id : conversation) || undefined;
    if (new URLSearchParams(target.query).has("starting_after")) {
      throw new SidecarError(
        "route_refused",
        'A stream that resumes in the middle could split a secret, so "starting_after" is refused. Fetch it from its start.',
      );
    }
  }

  /** Hardens the request if what it refers to was, and says whether that was blocked. */
  async restore({ ledger }: Inspection): Promise<boolean> {
    const ids = [this.fetched, this.fetched && INHERITED + this.fetched, this.previous, this.conversation];
    const states = await Promise.all(ids.flatMap((id) => (id ? this.states.get(id) : [])));
    if (!states.some(Boolean)) return false;
    this.isInherited = !ledger.hardened;
    ledger.hardened = true;
    return states.includes("blocked") && !this.target.path.endsWith("/input_items");
  }

  /** Runs before the answer's id is released, so no request can name that id before its state is stored. */
  noteAnswer({ value }: Frame, inspection: Inspection): Promise<void> | undefined {
    if (this.answerId !== undefined) return undefined;
    const answer = isObject(value.response) ? value.response : value;
    // Items that are added to a conversation come back as a list, which has no id.
    this.answerId = typeof answer.id === "string" ? answer.id : undefined;
    if (this.fetched) return this.noteFetched(answer, answer !== value, inspection);
    return inspection.ledger.hardened ? this.noteHardened(answer, inspection) : undefined;
  }

  async noteBlock(): Promise<void> {
    const isResponse = this.target.path.startsWith("/responses");
    await this.mark(isResponse ? (this.fetched ?? this.answerId) : undefined, "blocked");
  }

  /** The turns that the provider keeps, for what the user typed in them and for a system prompt. */
  async recall(get: (target: Target) => Promise<string>, limits: Limits): Promise<readonly Segment[]> {
    const response = this.fetched ?? this.previous;
    const owner = response ?? this.conversation;
    if (!owner || !/^\w[\w:=+-]*$/.test(owner)) return [];
    const query = new URLSearchParams({ limit: "100" });
    const apiVersion = new URLSearchParams(this.target.query).get("api-version");
    if (apiVersion) query.set("api-version", apiVersion);
    const path = response ? `/responses/${owner}/input_items` : `/conversations/${owner}/items`;
    try {
      return readStoredItems(parseFrame(await get({ ...this.target, path, query: `?${query}` }), limits).document);
    } catch {
      // Without them a value counts as new, which is the stricter reading.
      return [];
    }
  }

  /** A fetch has no body, so what the model was told comes from the provider. A poll with no output needs none of it. */
  private async noteFetched(answer: JsonObject, isStream: boolean, { request }: Inspection): Promise<void> {
    const texts = [new PlainText(stringOr(answer.instructions))];
    request.add([{ source: "system", field: "instructions", turn: 0, texts }]);
    if (isStream || objectsIn(answer.output).length > 0) await request.recallEarlierTurns();
  }

  private async noteHardened(answer: JsonObject, { policy, request }: Inspection): Promise<void> {
    if (policy.mode === "shadow") return;
    await this.mark(this.answerId && (this.isInherited ? INHERITED : "") + this.answerId, "hardened");
    // The system prompt may be in a stored turn. A hardened answer is held whole, so it can wait for that.
    if (answer.object === "response") await request.recallEarlierTurns();
  }

  /** A conversation has no earlier id to go back to, so it is hardened from then on, never blocked. */
  private async mark(id: string | undefined, state: "hardened" | "blocked"): Promise<void> {
    await Promise.all([
      id && this.states.set(id, state),
      this.conversation && this.states.set(this.conversation, "hardened"),
    ]);
  }
}
