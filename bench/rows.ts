import { readFileSync } from "node:fs";

export function readRows<Row>(path: string): Row[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}
