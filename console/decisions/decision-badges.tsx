import type { DecisionEvent } from "../api.js";
import { Badge } from "../ui/badge.js";
import { ACTIONS } from "../words.js";

export function DecisionBadges({ action, mode, hardened, findings }: DecisionEvent) {
  const { label, inShadow, tone } = ACTIONS[action];
  const isRefused = findings.some((finding) => finding.side === "prompt" && finding.action === "block");
  const isShadow = mode === "shadow";
  return (
    <span class={isShadow ? "row wrap shadow" : "row wrap"}>
      <Badge label={isShadow ? inShadow : label} tone={tone} />
      {isShadow && <Badge label="Shadow" tone="neutral" />}
      {hardened && !isRefused && <Badge label="Hardened" tone="info" />}
    </span>
  );
}
