import type { Policy, Thresholds, Trial } from "../api.js";
import { formatScore } from "../format.js";
import { Card } from "../ui/layout.js";

const SLIDERS: Record<keyof Thresholds, string> = {
  injection: "Injection: block from",
  suspicious: "Injection: harden from",
  pii: "PII",
  vault: "Vault",
};

export function thresholdsOf({ injection, pii, vault }: Policy): Thresholds {
  return {
    injection: injection.threshold,
    suspicious: injection.suspicious_threshold,
    pii: pii.threshold,
    vault: vault.threshold,
  };
}

interface SlidersProps {
  readonly policy: Policy;
  readonly thresholds: Thresholds;
  readonly trial: Trial | undefined;
  onChange(moved: Partial<Thresholds>): void;
  onReset(): void;
}

export function Sliders({ policy, thresholds, trial, onChange, onReset }: SlidersProps) {
  const live = thresholdsOf(policy);
  const scores = trial && scoresOf(trial);
  const hardened = trial?.report.hardened && trial.answer?.hardened;
  const inForce = hardened ? { ...thresholds, vault: hardened.vaultThreshold } : thresholds;
  return (
    <Card
      title="Thresholds"
      hint="Lower is stricter. ▲ is a score in this example."
      actions={
        <button type="button" class="button small" onClick={onReset}>
          Reset
        </button>
      }
    >
      {(Object.keys(SLIDERS) as (keyof Thresholds)[]).map((name) => (
        <div key={name} class="slider">
          <span>
            <label for={`threshold-${name}`}>{SLIDERS[name]}</label>
            {name === "vault" && hardened && (
              <span class="hint"> hardened to {formatScore(hardened.vaultThreshold)}</span>
            )}
          </span>
          <span class="slider-value">
            {thresholds[name] !== live[name] && <span class="hint">live: {formatScore(live[name])}</span>}{" "}
            {formatScore(thresholds[name])}
          </span>
          <input
            id={`threshold-${name}`}
            type="range"
            min={0}
            max={1}
            step={0.01}
            value={thresholds[name]}
            style={{ "--at": `${100 * inForce[name]}%` }}
            onInput={(event) => onChange({ [name]: event.currentTarget.valueAsNumber })}
          />
          <div class="ticks">
            {[...new Set(scores?.[name].map(formatScore))].map((score) => (
              <span key={score} title={score} style={{ left: `${100 * Number(score)}%` }} />
            ))}
          </div>
        </div>
      ))}
    </Card>
  );
}

function scoresOf({ report: { findings }, answer }: Trial): Record<keyof Thresholds, number[]> {
  const scores = (found: readonly { score: number }[]) => found.map(({ score }) => score);
  // Rules and DeBERTa do not answer to these thresholds.
  const injection = findings.injection.method === "classifier" ? [findings.injection.score] : [];
  return {
    injection,
    suspicious: injection,
    pii: answer ? scores([...findings.pii, ...answer.nearPii]) : [],
    vault: answer ? scores([...findings.leaks.filter(({ kind }) => kind === "vault"), ...answer.nearVault]) : [],
  };
}
