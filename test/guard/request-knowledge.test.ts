import { expect, test } from "vitest";
import { partOf, ROLES } from "../../src/guard/conversation.js";
import { RequestKnowledge } from "../../src/guard/request-knowledge.js";
import { defaultPolicy } from "../../src/policy/policy-set.js";

const part = (role, text) => partOf(role, "messages.0", 0, [{ text, editing: "prose", locator: 0 }]);

test("a request too large to index whole leaves its system prompt vouching in other requests", () => {
  const system = part(ROLES.system, "The user's e-mail address is ana.ruiz@mailbox.org.");
  const address = { kind: "pii", rule: "EMAIL_ADDRESS", value: "ana.ruiz@mailbox.org" };
  const vouches = (parts) => new RequestKnowledge(defaultPolicy(), parts, false).vouches("typed", address);
  expect(vouches([system, part(ROLES.result, "x".repeat(8_000_000))])).toBe(false);
  expect(vouches([system])).toBe(true);
});
