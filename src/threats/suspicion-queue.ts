/** A bounded queue that serves the most suspicious item first, and when full sheds the least suspicious. */
export class SuspicionQueue<Item extends { readonly score: number }> {
  /** In rising order of score. Of equals, the oldest is last. */
  private readonly items: Item[] = [];

  constructor(private readonly capacity: number) {}

  get size(): number {
    return this.items.length;
  }

  /** Whether an item with this score would be shed at once, and so is not worth preparing. */
  wouldShed(score: number): boolean {
    return this.items.length >= this.capacity && score <= (this.items[0]?.score ?? 0);
  }

  /** Returns the item that was shed to make room, if any. */
  add(item: Item): Item | undefined {
    let [low, high] = [0, this.items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.items[middle]?.score ?? 0) < item.score) low = middle + 1;
      else high = middle;
    }
    this.items.splice(low, 0, item);
    return this.items.length > this.capacity ? this.items.shift() : undefined;
  }

  take(): Item | undefined {
    return this.items.pop();
  }
}
