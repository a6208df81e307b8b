import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "../../src/config/load-config.js";
import { loadPolicies } from "../../src/policy/policy-set.js";
import { startSidecar } from "../../src/sidecar.js";
import { writeProject } from "../support/sidecar.js";

function project(files) {
  const written = writeProject({ files });
  onTestFinished(written.remove);
  return written;
}

const policiesOf = (files) => loadPolicies(join(project(files).folder, "policies"));

test("a policy inherits what it does not set, and its revision follows its settings", async () => {
  const policies = await policiesOf({
    "policies/child.yml": "\ufeffextends: strict\r\n\r\npii:\r\n  action: block\r\nvault:\r\n  # threshold: 0.5\r\n",
    "policies/twin.yaml": "# Only a comment and the line ends differ.\rextends: strict\rpii: { action: block }",
  });
  expect(policies.get("child").pii).toMatchObject({ action: "block", threshold: policies.get("strict").pii.threshold });
  expect(policies.get("child").revision).toBe(policies.get("twin").revision);
  expect(policies.get("child").revision).not.toBe(policies.get("strict").revision);
});

test("a policy may set the action of a pattern that it inherits, but not once it has replaced it", async () => {
  const base = {
    "policies/base.yaml": "pii:\n  patterns: [{ type: BADGE, pattern: 'B-\\d+' }]\n  types: { BADGE: redact }",
  };
  const policies = await policiesOf({ ...base, "policies/a.yaml": "extends: base\npii: { types: { BADGE: block } }" });
  expect(policies.get("a").pii.types).toEqual({ BADGE: "block" });
  await expect(policiesOf({ ...base, "policies/a.yaml": "extends: base\npii: { patterns: [] }" })).rejects.toThrow(
    "a.yaml:2: pii.types.BADGE",
  );
});

test.each(["default.yaml.txt", "Default.yml", "defaults.yaml", "default.json"])("%s is not ignored", async (name) => {
  await expect(policiesOf({ [`policies/${name}`]: "{}" })).rejects.toThrow("Name it default.yaml");
});

test.each([
  ["pii: { enabled: no }", "bad.yaml:1: pii.enabled: expected true or false"],
  ["pii:\n\u00a0\u00a0threshold: 0.2", "no-break space"],
  ["mode: enforce\n---\nmode: shadow", "bad.yaml:2: a second document"],
  ["mode:\u00a0shadow\npii: {}", "bad.yaml:1: Implicit keys need to be on a single line. The line holds a no-break"],
  ["```yaml\nmode: shadow\n```", "bad.yaml:1: this is a Markdown fence"],
  ["mode: !env shadow", "bad.yaml:1: Unresolved tag"],
  ['injection: { rules: [{ id: a, pattern: "\\d+" }] }', "single quotes"],
  ["mode: enforce\npii:\n  treshold: 0.2", "bad.yaml:3: pii.treshold: unknown key"],
  ["\nvault:\n  threshold: 7", "bad.yaml:3: vault.threshold"],
  ["extends: missing", 'bad.yaml:1: extends: no policy named "missing"'],
  ["extends: bad", "bad.yaml:1: extends"],
  ["injection:\n  rules:\n    - id: a\n      pattern: '(?=a'", "bad.yaml:4: injection.rules.0.pattern"],
  ["pii:\n\tthreshold: 1", "bad.yaml:2: Tabs"],
  [Buffer.from("\ufeffmode: shadow", "utf16le"), "bad.yaml is not UTF-8"],
])("a bad policy names its file, line and key: %j", async (text, message) => {
  await expect(policiesOf({ "policies/bad.yaml": text })).rejects.toThrow(message);
});

test.each([
  ["upstream:\n  url: api.openai.com", "sidecar.yaml:2: upstream.url"],
  ["listen: 0\nupstrem: {}", "sidecar.yaml:2: upstrem: unknown key"],
  [`apps: [{ name: a, key: $\{KEY} }]`, "put a variable in quotes"],
  ["store: postgres://me:pass/word@database/sidecar", "sidecar.yaml:1: store: not a valid URL"],
  ["listen: 0", "upstream.url: not set"],
  [`upstream:\n  key: $\{NOT_SET_ANYWHERE}`, "sidecar.yaml:2: upstream.key: the environment variable NOT_SET_ANYWHERE"],
  ["upstream: { url: practice }\napps:\n  - { name: a, key: k, policy: gone }", "sidecar.yaml:3: apps.0.policy"],
  ["apps:\n  - { name: a, key: k }\n  - { name: b, key: k }", "sidecar.yaml:3: apps.1.key: used twice"],
  ["upstream: { url: practice }\nmodels: { injection: vault }", "Cannot load the model"],
])("a bad config stops the start and names its line and key: %j", async (text, message) => {
  await expect(loadConfig(project({ "sidecar.yaml": text }).configFile).then(startSidecar)).rejects.toThrow(message);
});

test("a variable's value stays one value, and paths are relative to the file", async () => {
  vi.stubEnv("APP_NAME", "a: {b}\n# c");
  const { configFile, folder } = project({
    "sidecar.yaml": `policies: rules\napps:\n  - name: $\{APP_NAME}\n    key: k`,
  });
  expect(await loadConfig(configFile)).toMatchObject({
    policies: join(folder, "rules"),
    apps: [{ name: "a: {b}\n# c" }],
  });
});
