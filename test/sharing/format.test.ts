import { createPrivateKey, hkdfSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { hammingDistance } from "../../src/fingerprint/bits.js";
import { addNoise } from "../../src/fingerprint/noise.js";
import { Messages, REFUSAL_STATUS } from "../../src/sharing/messages.js";
import { identityOf } from "../../src/threats/identity.js";
import { windowAround } from "../../src/threats/windows.js";
import { useServices } from "../threats/service.js";

const openService = useServices();
const page = readFileSync("docs/fingerprint-format.md", "utf8");
const [sample, push, ack] = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, block]) => JSON.parse(block));
const pushed = JSON.parse(push.message);

function keyOf(byte) {
  const key = Buffer.concat([Buffer.from("302e020100300506032b657004220420", "hex"), Buffer.alloc(32, byte)]);
  const pem = createPrivateKey({ key, format: "der", type: "pkcs8" }).export({ type: "pkcs8", format: "pem" });
  return { pem, ...identityOf(pem) };
}

it("makes the page's window and bits, under the page's profile", async () => {
  const north = await openService({ key: keyOf(1) });
  expect(windowAround(sample.text)).toBe(sample.window);
  expect(north.threats.profile).toEqual(pushed.profile);
  for (const value of Object.values(pushed.profile)) expect(page).toContain(`| \`${value}\` |`);
  await north.block(sample.text);
  const { clean_bits } = await north.store.db.selectFrom("fingerprints").selectAll().executeTakeFirst();
  expect(hammingDistance(clean_bits, Buffer.from(sample.clean, "base64"))).toBeLessThan(25);
});

// A release that drew other noise would hand peers a second copy of every fingerprint to average.
it("keeps the noise that a key gives", () => {
  const noiseKey = hkdfSync("sha256", keyOf(1).secret, "", "fingerprint noise 1", 32);
  expect(addNoise(Buffer.from(sample.clean, "base64"), 2, Buffer.from(noiseKey)).toString("base64")).toBe(sample.bits);
});

it("signs the page's push, and answers it with the page's reply", async () => {
  const { version, type, service, profile, ...fields } = pushed;
  expect(new Messages(keyOf(1), service, profile).seal(type, fields)).toEqual(push);

  vi.useFakeTimers({ toFake: ["Date"], now: JSON.parse(ack.message).sentAt });
  onTestFinished(() => void vi.useRealTimers());
  const peers = [{ name: "north", public_key: push.key }];
  const south = await openService({ key: keyOf(2), service: "south", listen: 0, peers });
  const reply = await fetch(`${south.sharing.url}/v1/push`, { method: "POST", body: JSON.stringify(push) });
  expect(await reply.json()).toEqual(ack);
  expect(await south.fingerprints()).toMatchObject([{ bits: sample.bits, region: "eu", toolNames: ["send_mail"] }]);
});

it("lists every refusal with its status", () => {
  for (const [code, status] of Object.entries(REFUSAL_STATUS)) {
    expect(page).toMatch(new RegExp(`^\\| ${status} \\|[^|]*\`${code}\``, "m"));
  }
});
