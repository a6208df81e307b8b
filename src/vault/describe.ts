import { isHarmless } from "./indexing/source-files.js";
import type { VaultMatch } from "./matching/search.js";
import type { VaultStatus } from "./status.js";

export function describeStatus(status: VaultStatus): string {
  const { files, functions, passages, identifiers, terms, skipped, skippedFiles, sources } = status;
  return [
    // What matters most comes last, where a terminal leaves it in view.
    ...skipped
      .toSorted((a, b) => Number(isHarmless(b.reason)) - Number(isHarmless(a.reason)))
      .map(({ file, reason }) => `skipped ${file}: ${reason}`),
    ...(skippedFiles > skipped.length ? [`and ${skippedFiles - skipped.length} more`] : []),
    ...sources.map(({ name, path, files }) => `${name}: ${count(files, "file")} from ${path}`),
    `Indexed ${count(files, "file")}: ${count(functions, "function")}, ${count(passages, "passage")}, ` +
      `${count(identifiers, "identifier")}, ${count(terms, "term")}. Skipped ${count(skippedFiles, "file")}.`,
  ].join("\n");
}

export function describeMatches(matches: readonly VaultMatch[], text: string, threshold: number): string {
  const verdict = matches.some((match) => match.blocks) ? "Blocked" : "Passes";
  const lines = matches.map(({ blocks, score, method = "", location, why, start, end }) => {
    const excerpt = text.slice(start, end).replace(/\s+/g, " ").trim();
    const quoted = JSON.stringify(excerpt.length > 70 ? `${excerpt.slice(0, 69)}…` : excerpt);
    return `${blocks ? "blocks" : "near  "} ${score.toFixed(2)} ${method.padEnd(10)} ${location}\n       ${quoted}: ${why}`;
  });
  return [
    `${verdict} at threshold ${threshold}.${matches.length === 0 ? " Nothing in the vault resembles it." : ""}`,
    ...lines,
  ].join("\n");
}

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}
