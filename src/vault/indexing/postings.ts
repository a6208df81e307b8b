import { createPacer } from "../pacer.js";

const FEWEST_BUCKETS = 1024;

/** From a hash to the units that have it, in three flat arrays: about 12 bytes a pair and nothing to collect. */
export class Postings {
  private constructor(
    private readonly starts: Uint32Array,
    private readonly keys: Int32Array,
    private readonly owners: Int32Array,
  ) {}

  static async build<Item>(items: readonly Item[], hashesOf: (item: Item) => ArrayLike<number>): Promise<Postings> {
    const pace = createPacer();
    const eachHash = async (visit: (hash: number, owner: number) => void) => {
      for (const [owner, item] of items.entries()) {
        const hashes = hashesOf(item);
        for (let at = 0; at < hashes.length; at++) visit(hashes[at] ?? 0, owner);
        if (owner % 256 === 255) await pace();
      }
    };
    let size = 0;
    await eachHash(() => size++);

    const buckets = 2 ** Math.ceil(Math.log2(Math.max(FEWEST_BUCKETS, size / 2, Math.min(size * 16, 65_536))));
    const starts = new Uint32Array(buckets + 1);
    await eachHash((hash) => {
      const bucket = hash & (buckets - 1);
      starts[bucket] = (starts[bucket] ?? 0) + 1;
    });
    for (let bucket = 1; bucket <= buckets; bucket++)
      starts[bucket] = (starts[bucket] ?? 0) + (starts[bucket - 1] ?? 0);

    const keys = new Int32Array(size);
    const owners = new Int32Array(size);
    await eachHash((hash, owner) => {
      const bucket = hash & (buckets - 1);
      const at = (starts[bucket] ?? 0) - 1;
      starts[bucket] = at;
      keys[at] = hash;
      owners[at] = owner;
    });
    return new Postings(starts, keys, owners);
  }

  get isEmpty(): boolean {
    return this.keys.length === 0;
  }

  has(hash: number): boolean {
    const bucket = hash & (this.starts.length - 2);
    const end = this.starts[bucket + 1] ?? 0;
    for (let at = this.starts[bucket] ?? 0; at < end; at++) if (this.keys[at] === hash) return true;
    return false;
  }

  /** Visits at most `limit` owners, which bounds the cost of a hash that much of the vault has. */
  forEach(hash: number, limit: number, visit: (owner: number) => void): void {
    const bucket = hash & (this.starts.length - 2);
    const end = this.starts[bucket + 1] ?? 0;
    for (let at = this.starts[bucket] ?? 0, left = limit; at < end && left > 0; at++) {
      if (this.keys[at] !== hash) continue;
      left--;
      visit(this.owners[at] ?? 0);
    }
  }
}
