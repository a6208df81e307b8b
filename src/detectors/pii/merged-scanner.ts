import type { Finding } from "../../base/finding.js";
import type { SyncScanner } from "../incremental.js";

/** In order, and with those that overlap joined under the type of the one that scores highest. */
export function withoutOverlaps(findings: readonly Finding[]): Finding[] {
  const joined: Finding[] = [];
  const inOrder = findings.toSorted(
    (a, b) => a.start - b.start || b.score - a.score || b.end - a.end || (a.rule < b.rule ? -1 : 1),
  );
  for (const found of inOrder) {
    const last = joined.at(-1);
    if (last === undefined || last.end <= found.start) joined.push(found);
    else
      joined[joined.length - 1] = {
        ...(found.score > last.score ? found : last),
        start: last.start,
        end: Math.max(last.end, found.end),
      };
  }
  return joined;
}

export function mergedScanner(scanners: readonly SyncScanner[]): SyncScanner {
  let held: Finding[] = [];
  let settled = 0;
  return {
    push(piece, final) {
      const progress = scanners.map((scanner) => scanner.push(piece, final));
      for (const { findings } of progress) for (const found of findings) held.push(found);
      const common = Math.min(...progress.map((one) => one.settled));
      if (common === settled) return { findings: [], settled };
      const joined = withoutOverlaps(held);
      settled = Math.min(common, joined.find(({ end }) => end > common)?.start ?? common);
      held = held.filter(({ start }) => start >= settled);
      return { findings: joined.filter(({ end }) => end <= settled), settled };
    },
  };
}
