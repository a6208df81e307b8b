import type { Postings } from "../indexing/postings.js";
import type { Unit } from "../indexing/unit.js";
import type { CopyLead } from "./leads.js";

/** Beyond this many units, a hash is the codebase's own boilerplate, and any of them serves as the match. */
const MOST_OWNERS = 24;

export interface CopyKind {
  /** Hits on one unit that lie further apart, in characters, are not one copy. */
  readonly widestGap: number;
  /** The share of a copy that one hash of this unit stands for. */
  worthOf(unit: Unit): number;
}

interface Hits {
  readonly hashes: Set<number>;
  readonly start: number;
  end: number;
}

/** Counts how much of each unit has turned up close together, in any order. */
export class CopyTally {
  private hits: Map<number, Hits> | undefined;
  private touched: Set<number> | undefined;

  constructor(
    private readonly units: readonly Unit[],
    private readonly postings: Postings,
    private readonly kind: CopyKind,
  ) {}

  get hasNews(): boolean {
    return this.touched !== undefined;
  }

  add(hash: number, start: number, end: number): void {
    this.postings.forEach(hash, MOST_OWNERS, (owner) => {
      this.hits ??= new Map();
      let hits = this.hits.get(owner);
      if (!hits || start - hits.end > this.kind.widestGap) {
        hits = { hashes: new Set(), start, end };
        this.hits.set(owner, hits);
      }
      hits.hashes.add(hash);
      hits.end = end;
      this.touched ??= new Set();
      this.touched.add(owner);
    });
  }

  /** The units hit since the last call, of which at least `leastShare` is there. */
  takeNews(leastShare: number): CopyLead[] {
    if (!this.touched) return [];
    const leads: CopyLead[] = [];
    for (const owner of this.touched) {
      const entry = this.units[owner];
      const hits = this.hits?.get(owner);
      if (!entry || !hits || hits.hashes.size < 2) continue;
      const worth = this.kind.worthOf(entry);
      if (hits.hashes.size * worth < leastShare) continue;
      leads.push({ method: "shape", entry, hashes: [...hits.hashes], worth, start: hits.start, end: hits.end });
    }
    this.touched = undefined;
    return leads;
  }
}
