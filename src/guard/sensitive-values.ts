import type { Finding } from "../base/finding.js";
import { findPii, type PiiContext } from "../detectors/pii/pii-detector.js";
import { knownSecretsIn, type RequestTexts } from "../detectors/secrets/known-secrets.js";
import { findSecrets } from "../detectors/secrets/secret-detector.js";
import type { Policy } from "../policy/schema.js";

/** The secrets and PII in a whole text, as far as the policy looks for them. */
export function findSensitiveValues(text: string, policy: Policy, context: PiiContext & RequestTexts): Finding[] {
  return [
    ...(policy.secrets.enabled ? findSecrets(text, policy.secrets, knownSecretsIn(context, policy.secrets)) : []),
    ...(policy.pii.enabled ? findPii(text, policy.pii, context) : []),
  ];
}
