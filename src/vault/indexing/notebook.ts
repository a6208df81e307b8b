import { visit } from "jsonc-parser";

/** The sources of a Jupyter notebook's cells, each on its own line of the file, and without their outputs. */
export function cellsOf(notebook: string): string {
  const lines: string[] = [];
  visit(notebook, {
    onLiteralValue(value: unknown, _offset, _length, line, _column, pathOf) {
      const [list, , key] = pathOf();
      if (list === "cells" && key === "source" && typeof value === "string") lines[line] = (lines[line] ?? "") + value;
    },
  });
  return Array.from(lines, (line = "") => line.replace(/\n$/, "")).join("\n");
}
