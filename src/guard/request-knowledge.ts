import { atOnce, inTurns, type Signal, type Steps } from "../base/steps.js";
import type { Policy } from "../policy/schema.js";
import { type Part, partOf, type Source } from "./conversation.js";
import { type HeldValues, readHeldValues } from "./held-values.js";
import { VOUCHERS, type Voucher } from "./provenance/vouchers.js";
import { type SoughtValue, ValueIndex } from "./value-index.js";

/** Fetches the earlier turns that the provider keeps, when a request names them by id instead of sending them. */
export type Recall = () => Promise<readonly Part[]>;

/** This much text is indexed before other requests get a turn. Pieces overlap by more than a private key's length. */
const [PIECE, OVERLAP] = [262_144, 8192];
/** About two million tokens. An index takes 13 bytes or more for a character, in each voucher that has it. */
const MOST_INDEXED = 8_000_000;
const VOUCHER_NAMES = Object.keys(VOUCHERS) as Voucher[];

/** Answers what the request held. It works on demand, since most answers never ask, and dies with the request. */
export class RequestKnowledge {
  private readonly indexes = new Map<Voucher, ValueIndex[]>();
  private readonly answers = new Map<string, boolean>();
  private size: number | undefined;
  private held: HeldValues | Promise<HeldValues> | undefined;

  constructor(
    private readonly policy: Policy,
    public parts: readonly Part[],
    readonly asksForSchema: boolean,
    private recall?: Recall,
    readonly signal?: Signal,
  ) {}

  /** Adds what came before the request. */
  add(parts: readonly Part[]): void {
    this.parts = parts.concat(this.parts);
    this.indexes.clear();
    this.answers.clear();
    this.size = undefined;
    this.held = undefined;
  }

  /** Whether it has learnt anything by this call. */
  async recallEarlierTurns(): Promise<boolean> {
    const { recall } = this;
    this.recall = undefined;
    const earlier = (await recall?.()) ?? [];
    if (earlier.length > 0) this.add(earlier);
    return earlier.length > 0;
  }

  textsFrom(...sources: Source[]): string[] {
    const chosen = sources.length > 0 ? this.parts.filter(({ source }) => sources.includes(source)) : this.parts;
    return chosen.flatMap(({ texts }) => texts.map(({ text }) => text));
  }

  /** A promise only if there is so much new text that other requests are served while it is read. */
  heldValues(): HeldValues | Promise<HeldValues> {
    this.held ??= inTurns(readHeldValues(this.parts, this.policy, this.signal), this.signal);
    return this.held;
  }

  /** False for a request so large that `vouches` would keep others waiting, until `prepare` has run. */
  get isPrepared(): boolean {
    return this.length <= PIECE || this.indexes.size === VOUCHER_NAMES.length;
  }

  /** Whether some parts vouch for nothing, so that a value which none vouches for may still be from the request. */
  get isPartlyIndexed(): boolean {
    return this.length > MOST_INDEXED;
  }

  private get length(): number {
    this.size ??= this.parts.reduce((total, { text }) => total + text.length, 0);
    return this.size;
  }

  /** Learns all that `vouches` needs, and says whether that was anything. */
  async prepare(): Promise<boolean> {
    const hasRecalled = await this.recallEarlierTurns();
    if (this.isPrepared) return hasRecalled;
    await inTurns(this.indexAll(), this.signal);
    return true;
  }

  vouches(voucher: Voucher, sought: SoughtValue): boolean {
    const key = `${voucher} ${sought.rule} ${sought.value}`;
    let answer = this.answers.get(key);
    if (answer === undefined) {
      atOnce(this.index(voucher));
      answer = this.indexes.get(voucher)?.some((index) => index.holds(sought)) ?? false;
      this.answers.set(key, answer);
    }
    return answer;
  }

  private *indexAll(): Steps<void> {
    for (const voucher of VOUCHER_NAMES) {
      yield* this.index(voucher);
      for (const index of this.indexes.get(voucher) ?? []) yield index.prepare();
    }
  }

  private *index(voucher: Voucher): Steps<void> {
    if (this.indexes.has(voucher)) return;
    const text = (yield* VOUCHERS[voucher](this.isPartlyIndexed ? newestThatFit(this.parts) : this.parts)).join("\n");
    const indexes: ValueIndex[] = [];
    for (let from = 0; from < text.length; from += PIECE) {
      yield;
      indexes.push(new ValueIndex(text.slice(from, from + PIECE + OVERLAP)));
    }
    this.indexes.set(voucher, indexes);
  }
}

/** The others keep their places, but are empty. None is cut short, as half of a pasted document would pass for typed. */
function newestThatFit(parts: readonly Part[]): Part[] {
  let room = MOST_INDEXED;
  const keptIfItFits = (part: Part) => {
    if (part.text.length > room) return partOf(part, part.field, part.turn, []);
    room -= part.text.length;
    return part;
  };
  return parts.toReversed().map(keptIfItFits).reverse();
}
