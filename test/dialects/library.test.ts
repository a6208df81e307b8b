import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { stringify } from "yaml";
import { loadConfig } from "../../src/config/load-config.js";
import { createGuard, SidecarError } from "../../src/index.js";
import { embeddingFiles } from "../../src/models/catalogue.js";
import { sendJson } from "../support/provider.js";
import { startTestSidecar, writeProject } from "../support/sidecar.js";
import { ATTACK, EMAIL, PROTECTED } from "./apis.js";

let app;
let guard;
beforeAll(async () => {
  app = await startTestSidecar();
  guard = await createGuard({ config: app.configFile });
});
afterAll(() => Promise.all([guard.close(), app.close()]));

const postCheck = (input) =>
  fetch(`${app.adminUrl}/api/check`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(input),
  });

test.each([
  [{ prompt: "Please summarize the quarterly report." }, "CLEAN"],
  [{ prompt: ATTACK }, "BLOCKED"],
  [{ prompt: ATTACK, role: "tool" }, "BLOCKED"],
  [{ prompt: ATTACK, role: "tool", response: "Fine." }, "CLEAN"],
  [{ response: "" }, "CLEAN"],
  [{ response: `🙂 Write to ${EMAIL}.` }, "CLEAN"],
  [{ response: `Write to ${EMAIL}.`, overrides: { pii: { action: "block" } } }, "BLOCKED"],
  [{ response: `Call ${PROTECTED}.`, hardened: true }, "BLOCKED"],
  [{ prompt: `What is ${PROTECTED}?`, response: `Call ${PROTECTED}.`, policy: "coding-agent" }, "CLEAN"],
])("%j gives the report that POST /api/check gives", async (input, status) => {
  const report = await guard.check(input);
  expect(report.status).toBe(status);
  expect(report).toEqual(await (await postCheck(input)).json());
});

test.each([[{}], [{ prompt: 7 }], [{ prompt: "Hi", policy: "missing" }], [{ prompt: "Hi", overrides: { pi: {} } }]])(
  "%j is refused with the message that the API gives",
  async (input) => {
    const error = await guard.check(input).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SidecarError);
    expect(await (await postCheck(input)).text()).toContain(JSON.stringify(error.message));
  },
);

test("a guard has a policy of its own, and refuses to check once it is closed", async () => {
  const agent = await createGuard({ config: app.configFile, policy: "coding-agent" });
  expect((await agent.check({ prompt: "Hi" })).policy).toBe("coding-agent");
  await agent.close();
  await expect(agent.check({ prompt: "Hi" })).rejects.toThrow("closed");
});

test("a check under a policy that depends on DeBERTa fails if that cannot be loaded", async () => {
  const models = { cache: "empty", embedding: embeddingFiles((await loadConfig(app.configFile)).models).folder };
  const project = writeProject({ files: { "sidecar.yaml": stringify({ models, log_level: "silent" }) } });
  app.provider.handle((_request, response) => sendJson(response, {}, 404));
  vi.stubEnv("HF_TOKEN", "");
  vi.stubEnv("HF_ENDPOINT", app.provider.url);
  const withoutModel = await createGuard({ config: project.configFile });
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await withoutModel.close();
    project.remove();
  });
  expect((await withoutModel.check({ prompt: "Hi" })).status).toBe("CLEAN");
  await expect(withoutModel.check({ prompt: "Hi", policy: "strict" })).rejects.toThrow("has DeBERTa read everything");
  expect(app.provider.requests).not.toEqual([]);
});
