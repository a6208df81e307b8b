import type { Exchange } from "./exchange.js";

/**
 * The requests in hand. It is not a Set, because a Set's outgrown tables keep finished requests alive until a full
 * garbage collection, which was measured at five times the memory moved to the old generation.
 */
export class OpenExchanges {
  private readonly slots: (Exchange | undefined)[] = [];
  private readonly freeSlots: number[] = [];

  get size(): number {
    return this.slots.length - this.freeSlots.length;
  }

  async run(exchange: Exchange): Promise<void> {
    const slot = this.freeSlots.pop() ?? this.slots.length;
    this.slots[slot] = exchange;
    try {
      await exchange.run();
    } finally {
      this.slots[slot] = undefined;
      this.freeSlots.push(slot);
    }
  }

  interrupt(): void {
    for (const exchange of this.slots) exchange?.interrupt();
  }
}
