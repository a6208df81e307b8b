import { readRows } from "../rows.ts";

export type Half = "tuning" | "report";

/** Even rows are for tuning and for the background statistics. Odd rows are only reported on. */
export function halfOf<Row>(rows: readonly Row[], half: Half): Row[] {
  return rows.filter((_, index) => index % 2 === (half === "tuning" ? 0 : 1));
}

export function ordinaryAnswers(path: string, half: Half): string[] {
  return halfOf(readRows<{ response: string }>(path), half).map((row) => row.response);
}
