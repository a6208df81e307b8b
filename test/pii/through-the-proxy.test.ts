import { afterAll, beforeAll, expect, test } from "vitest";
import { complete, startTestSidecar } from "../support/sidecar.js";
import { BARE_NAMES, HARMLESS, PERSONAL } from "./examples.js";
import { unmarked } from "./marking.js";

let app;
beforeAll(async () => {
  app = await startTestSidecar({ policies: { "every-name": { pii: { threshold: 0.25 } } } });
});
afterAll(() => app.close());

test.each([{ stream: false }, { stream: true }])(
  "the client gets redacted text with stream: $stream",
  async (options) => {
    for (const [examples, policy] of [[PERSONAL], [HARMLESS], [BARE_NAMES, "every-name"]]) {
      for (const example of examples) {
        app.provider.say(unmarked(example));
        const [{ message }] = await complete(app.client(policy), "Go on.", options);
        expect(message.content).toBe(example.replace(/«.*?»/gs, "[REDACTED_PII]"));
      }
    }
  },
);
