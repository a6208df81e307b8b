import type { Finding } from "../../base/finding.js";
import type { TailDetector } from "../incremental.js";
import type { OwnPattern, Rules } from "./rules.js";

/** Finds one of a policy's own patterns, a line at a time. */
export function ownPatternDetector({ type, score, compiled }: OwnPattern, rules: Rules): TailDetector {
  return {
    lookBehind: 0,
    scan(text, _from, final) {
      const settled = final ? text.length : text.lastIndexOf("\n") + 1;
      const findings: Finding[] = [];
      let offset = 0;
      for (const line of text.slice(0, settled).split("\n")) {
        const matcher = compiled.matcher(line);
        while (matcher.find()) {
          if (rules.allowsValue(type, line.slice(matcher.start(), matcher.end()))) continue;
          findings.push({
            kind: "pii",
            rule: type,
            start: offset + matcher.start(),
            end: offset + matcher.end(),
            score,
          });
        }
        offset += line.length + 1;
      }
      return { findings, settled };
    },
  };
}
