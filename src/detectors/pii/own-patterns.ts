import type { Finding } from "../../base/finding.js";
import type { TailDetector } from "../incremental.js";
import type { OwnPattern, Rules } from "./rules.js";

/** Escapes that stand for no white space and no edge of the line. */
const HARMLESS_ESCAPE = /\\[dwSbB!-/:-@[-`{-~]/g;
const MAY_CROSS_SPACES = /[\0- \\.^$]|\[:/;

/** Finds one of a policy's own patterns within a line. Text is held to the end of the word if that is enough. */
export function ownPatternDetector({ type, score, compiled }: OwnPattern, rules: Rules): TailDetector {
  const withinWord = !MAY_CROSS_SPACES.test(compiled.pattern().replace(HARMLESS_ESCAPE, ""));
  return {
    lookBehind: 0,
    scan(text, _from, final) {
      const settled = final
        ? text.length
        : Math.max(text.lastIndexOf("\n"), withinWord ? text.lastIndexOf(" ") : -1) + 1;
      const findings: Finding[] = [];
      let offset = 0;
      for (const line of text.slice(0, settled).split("\n")) {
        const matcher = compiled.matcher(line);
        while (matcher.find()) {
          if (matcher.end() === matcher.start() || rules.allowsValue(type, line.slice(matcher.start(), matcher.end())))
            continue;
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
