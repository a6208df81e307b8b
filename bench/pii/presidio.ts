import { execFileSync } from "node:child_process";

type Found = readonly { start: number; end: number; rule: string }[];
export type Detector = (text: string) => Found;

const SCRIPT = `
import json, sys
from presidio_analyzer import AnalyzerEngine
engine = AnalyzerEngine()
units = lambda text, index: len(text[:index].encode("utf-16-le")) // 2
json.dump([[{"start": units(text, found.start), "end": units(text, found.end), "rule": found.entity_type}
            for found in engine.analyze(text, language="en", score_threshold=0.4)] for text in json.load(sys.stdin)], sys.stdout)
`;

/** Presidio's findings in these texts, from a Python that has presidio-analyzer and en_core_web_lg. */
export function runPresidio(python: string, texts: readonly string[]): Detector {
  const output = execFileSync(python, ["-c", SCRIPT], {
    input: JSON.stringify(texts),
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const found: Found[] = JSON.parse(output);
  const byText = new Map(texts.map((text, index) => [text, found[index]]));
  return (text) => byText.get(text) ?? [];
}
