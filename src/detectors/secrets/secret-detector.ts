import type { Finding, ScanProgress } from "../../base/finding.js";
import type { SecretSettings } from "../../policy/sections/secrets.js";
import { incremental, type SyncScanner, type TailDetector } from "../incremental.js";
import { readBuiltInSecrets } from "./built-in-secrets.js";
import { compilePatterns, type PolicyPattern, readPolicyPatterns } from "./policy-patterns.js";
import { RepeatedValues } from "./repeated-values.js";
import type { Secret } from "./secret.js";

const compiledPatterns = new WeakMap<SecretSettings, readonly PolicyPattern[]>();

function patternsOf(settings: SecretSettings): readonly PolicyPattern[] {
  const patterns = compiledPatterns.get(settings) ?? compilePatterns(settings.patterns);
  compiledPatterns.set(settings, patterns);
  return patterns;
}

const shifted = (secret: Secret, by: number): Secret => ({
  rule: secret.rule,
  start: secret.start + by,
  end: secret.end + by,
});

/**
 * Built-in formats and the policy's patterns each read as far as they can. Behind them, a search for repeats reports
 * what they found in order, so that a value is known from the same offset however the text was cut.
 */
class SecretDetector implements TailDetector {
  readonly lookBehind = 128;
  /** These four count from the offset at which the next scan starts. */
  private builtInAhead = 0;
  private patternsAhead = 0;
  private coveredAhead = 0;
  private waiting: readonly Secret[] = [];
  private repeats: RepeatedValues | undefined;

  constructor(private readonly settings: SecretSettings) {}

  scan(text: string, from: number, final: boolean): ScanProgress {
    const builtIn = readBuiltInSecrets(text, from + this.builtInAhead, final);
    const custom =
      this.settings.patterns.length > 0
        ? readPolicyPatterns(patternsOf(this.settings), text, from + this.patternsAhead, final)
        : undefined;
    const findings: Finding[] = [];
    let settled = Math.min(builtIn.settled, custom?.settled ?? text.length);
    if (this.repeats || this.waiting.length > 0 || builtIn.secrets.length > 0 || custom?.secrets.length) {
      const found = [...builtIn.secrets, ...(custom?.secrets ?? [])].filter((secret) => this.counts(secret, text));
      const secrets = [...this.waiting.map((secret) => shifted(secret, from)), ...found];
      secrets.sort((a, b) => a.start - b.start || b.end - a.end || a.rule.localeCompare(b.rule));
      settled = this.report(secrets, text, from, settled, final, findings);
      this.waiting = secrets.filter(({ start }) => start >= settled).map((secret) => shifted(secret, -settled));
    }
    this.builtInAhead = builtIn.settled - settled;
    this.patternsAhead = (custom?.settled ?? settled) - settled;
    this.coveredAhead = Math.max(0, from + this.coveredAhead - settled);
    return { findings, settled };
  }

  private counts({ rule, start, end }: Secret, text: string): boolean {
    const { types, action, allowed_values } = this.settings;
    const chosen = Object.hasOwn(types, rule) ? types[rule] : action;
    return chosen !== "allow" && !allowed_values.includes(text.slice(start, end));
  }

  /** Reports `secrets` and repeats that start before `limit`, and returns how far that got. */
  private report(
    secrets: readonly Secret[],
    text: string,
    from: number,
    limit: number,
    final: boolean,
    findings: Finding[],
  ): number {
    const add = ({ rule, start, end }: Secret) => {
      findings.push({ kind: "secret", rule, start, end, score: 1 });
      this.coveredAhead = Math.max(this.coveredAhead, end - from);
    };
    let next = 0;
    for (let at = from; at < limit; at++) {
      const repeat = at >= from + this.coveredAhead ? this.repeats?.at(text, at, final) : undefined;
      if (repeat === "undecided") return at;
      for (let secret = secrets[next]; secret?.start === at; secret = secrets[++next]) {
        add(secret);
        this.repeats ??= new RepeatedValues();
        this.repeats.remember(text.slice(secret.start, secret.end), secret.rule);
      }
      if (repeat && repeat.end > from + this.coveredAhead) add(repeat);
    }
    return limit;
  }
}

export function createSecretScanner(settings: SecretSettings): SyncScanner {
  return incremental(new SecretDetector(settings));
}

export function findSecrets(text: string, settings: SecretSettings): readonly Finding[] {
  return new SecretDetector(settings).scan(text, 0, true).findings;
}
