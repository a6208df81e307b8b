import type { CheckStatus, FindingKind, Policy, Trial } from "../api.js";
import { formatCount, formatScore } from "../format.js";
import type { Tone } from "../words.js";
import { promptTone } from "./evidence.js";

interface Stage {
  readonly name: string;
  readonly result: string;
  /** Absent for a stage that had no say. */
  readonly tone?: Tone;
  readonly decided?: boolean;
}

const CASCADE = { rule: "Rules", classifier: "Classifier", deberta: "DeBERTa" };
const LABELS = { SAFE: "Safe", SUSPICIOUS: "Suspicious", INJECTION: "Injection" };
const MODEL_STATES: Partial<Record<CheckStatus["state"], string>> = {
  off: "Off",
  loading: "Loading",
  failed: "Not loaded",
};

export function Stages({ trial, policy, checks }: { trial: Trial; policy: Policy; checks: readonly CheckStatus[] }) {
  const sides = {
    Prompt: [...injectionStages(trial, policy, checks), ...vaultStages(trial, policy)],
    Answer: answerStages(trial, policy),
  };
  return (
    <div class="stages">
      {Object.entries(sides).map(([side, stages]) => (
        <div key={side}>
          <h3>{side}</h3>
          <ol aria-label={`Checks on the ${side.toLowerCase()}`}>
            {stages.map(({ name, result, tone, decided }) => (
              <li key={name} class={tone} aria-current={decided ? "step" : undefined}>
                <span class="stage-name">
                  {name} {decided && <span class="decided">decided</span>}
                </span>
                <span>{result}</span>
              </li>
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}

function injectionStages(
  { report, prompt, blockedBy, outcome }: Trial,
  policy: Policy,
  checks: readonly CheckStatus[],
): Stage[] {
  const { method, label, score } = report.findings.injection;
  const decider = Object.keys(CASCADE).indexOf(method);
  const model = policy.injection.review === "off" ? "off" : checks.find(({ name }) => name === "deberta")?.state;
  return Object.values(CASCADE).map((name, index): Stage => {
    if (!policy.injection.enabled) return { name, result: "Off" };
    if (decider < 0) return { name, result: "No prompt" };
    if (index > decider)
      return {
        name,
        result:
          (name === CASCADE.deberta && model && MODEL_STATES[model]) ||
          (label === "SUSPICIOUS" ? "Left in doubt" : "Not needed"),
      };
    if (index < decider) return { name, result: name === CASCADE.rule ? "No match" : "Handed on", tone: "good" };
    const tone = label === "SAFE" ? "good" : promptTone(label === "INJECTION" ? prompt : "forwarded");
    const decided = label !== "SAFE" && (blockedBy === "injection" || outcome === "pass");
    return { name, result: `${LABELS[label]} ${formatScore(score)}`, tone, decided };
  });
}

/** Only some policies hold prompts against the vault. */
function vaultStages({ report, prompt }: Trial, { vault }: Policy): Stage[] {
  if (!vault.enabled || !vault.check_prompts) return [];
  const name = "Vault";
  if (prompt === null) return [{ name, result: "No prompt" }];
  if (prompt === "forwarded") return [{ name, result: "None found", tone: "good" }];
  if (report.findings.injection.label === "INJECTION") return [{ name, result: "Not needed" }];
  return [{ name, result: "Found", tone: promptTone(prompt), decided: true }];
}

function answerStages({ report: { findings }, answer, prompt, blockedBy }: Trial, policy: Policy): Stage[] {
  function stage(name: string, enabled: boolean, kinds: readonly FindingKind[], count: number): Stage {
    if (!enabled) return { name, result: "Off" };
    if (!answer) return { name, result: prompt === "refused" ? "Not reached" : "No answer" };
    if (count === 0) return { name, result: "None found", tone: "good" };
    const blocks = blockedBy !== null && kinds.includes(blockedBy);
    return {
      name,
      result: `${formatCount(count)} found`,
      tone: blocks ? "blocked" : "changed",
      decided: blocks || !blockedBy,
    };
  }
  const inVault = findings.leaks.filter(({ kind }) => kind === "vault").length;
  return [
    stage("PII", policy.pii.enabled, ["pii"], findings.pii.length),
    stage("Secrets", policy.secrets.enabled, ["secret"], findings.secrets.length),
    stage("Vault", policy.vault.enabled, ["vault"], inVault),
    stage(
      "Other leaks",
      policy.system_prompt.enabled || policy.images.enabled,
      ["system-prompt", "exfiltration"],
      findings.leaks.length - inVault,
    ),
  ];
}
