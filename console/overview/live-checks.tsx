import type { CheckStatus, Status } from "../api.js";
import { formatList } from "../format.js";
import { Badge, type BadgeProps } from "../ui/badge.js";
import { Card, Noted } from "../ui/layout.js";
import { checkName } from "../words.js";

const STATES: Record<CheckStatus["state"], BadgeProps> = {
  ready: { label: "Live", tone: "good" },
  loading: { label: "Loading", tone: "info" },
  failed: { label: "Failed", tone: "blocked" },
  idle: { label: "Idle", tone: "neutral" },
  off: { label: "Off", tone: "neutral" },
};
const ROLES = { injection: "Injection model", embedding: "Embedding model" };

export function LiveChecks({ checks, models }: Status) {
  const policyCount = new Set(checks.flatMap(({ policies }) => policies)).size;
  function noteOn({ name, state, policies }: CheckStatus): string {
    if (policies.length === 0) return name === "threats" ? "No peer or policy turns it on" : "No policy turns it on";
    if (state === "off") return "Its model is turned off";
    if (state === "idle") return "Nothing to match against yet";
    return policies.length === policyCount ? "Every policy" : `Only ${formatList(policies)}`;
  }
  return (
    <Card title="Checks and models" hint="What is running in the replica that served this page.">
      <ul class="states">
        {checks.map((check) => (
          <State key={check.name} name={checkName(check.name)} note={noteOn(check)} state={check.state} />
        ))}
        {models.map(({ role, name, state }) => (
          <State key={role} name={ROLES[role]} note={name ?? "Turned off in the config"} state={state} />
        ))}
      </ul>
    </Card>
  );
}

function State({ name, note, state }: { name: string; note: string; state: CheckStatus["state"] }) {
  return (
    <li>
      <Noted note={note}>{name}</Noted>
      <Badge {...STATES[state]} />
    </li>
  );
}
