import { randomBytes, sign } from "node:crypto";
import { expect, it } from "vitest";
import { describeStores } from "../support/postgres.js";
import { newKey, useServices } from "../threats/service.js";

const openService = useServices();
const [ours, theirs] = [newKey(), newKey()];
const openReceiver = (settings = {}) =>
  openService({ key: ours, listen: 0, peers: [{ name: "north", public_key: theirs.publicKey }], ...settings });

function fingerprint(fields = {}) {
  const [id, bits] = [randomBytes(16).toString("hex"), randomBytes(48).toString("base64")];
  const createdAt = Date.now();
  return { id, bits, alpha: 2, reason: "injection", toolNames: [], createdAt, expiresAt: createdAt + 1e6, ...fields };
}

/** Written from the format's page alone, as a service in another language would. */
function push({ threats }, fields = {}, key = theirs) {
  const message = JSON.stringify({
    version: 1,
    type: "push",
    service: "north",
    profile: threats.profile,
    to: ours.publicKey,
    sentAt: Date.now(),
    nonce: randomBytes(16).toString("hex"),
    after: 0,
    cursor: 1,
    fingerprints: [fingerprint()],
    retractions: [],
    ...fields,
  });
  const signature = sign(null, Buffer.from(`guardrail-sidecar\n${message}`), key.privateKey).toString("base64");
  return JSON.stringify({ key: key.publicKey, message, signature });
}

async function send({ sharing }, body, path = "/v1/push") {
  const response = await fetch(sharing.url + path, { method: "POST", body, duplex: "half" });
  return `${response.status} ${(await response.json()).error?.code ?? "accepted"}`;
}

it("refuses each kind of bad message, stores none, and still accepts a good one", async () => {
  const receiver = await openReceiver();
  const withFingerprint = (fields) => push(receiver, { fingerprints: [fingerprint(fields)] });
  const cases = [
    ["not JSON", "400 malformed"],
    [push(receiver, {}, newKey()), "401 unknown_peer"],
    [push(receiver).replace('alpha\\":2', 'alpha\\":3'), "401 bad_signature"],
    [JSON.stringify({ ...JSON.parse(push(receiver)), signature: "" }), "401 bad_signature"],
    [push(receiver, { to: newKey().publicKey }), "401 wrong_recipient"],
    [push(receiver, { sentAt: Date.now() - 301_000 }), "401 stale"],
    [push(receiver, { sentAt: Date.now() + 600_000 }), "401 stale"],
    [push(receiver, { version: 2 }), "400 unsupported_version"],
    [push(receiver, { type: "export" }), "400 malformed"],
    [withFingerprint({ bits: "AAAA" }), "400 malformed"],
    [withFingerprint({ alpha: 0 }), "400 malformed"],
    [withFingerprint({ createdAt: 9e15 }), "400 malformed"],
    [withFingerprint({ region: "eu\u001b[2J" }), "400 malformed"],
    [push(receiver, { fingerprints: Array.from({ length: 201 }, () => fingerprint()) }), "400 malformed"],
    [push(receiver, { profile: { ...receiver.threats.profile, centre: "none" } }), "422 profile_mismatch"],
  ];
  for (const [body, outcome] of cases) expect(await send(receiver, body)).toBe(outcome);
  expect(await send(receiver, push(receiver), "/api/alerts")).toBe("404 not_found");
  expect(await receiver.fingerprints()).toEqual([]);
  expect(await send(receiver, withFingerprint({ laterField: 1 }))).toBe("200 accepted");
  expect(await receiver.peer()).toMatchObject({ health: "ok", received: 1 });
});

it("refuses an oversized message, with or without a stated length", async () => {
  const receiver = await openReceiver();
  const body = push(receiver, { padding: "x".repeat(1_048_576) });
  expect(await send(receiver, body)).toBe("413 too_large");
  expect(await send(receiver, new Blob([body]).stream())).toBe("413 too_large");
});

it("refuses a peer over its rate, which replays do not use up", async () => {
  const receiver = await openReceiver({ rate_per_minute: 4 });
  const first = push(receiver);
  expect(await send(receiver, first)).toBe("200 accepted");
  for (let copy = 0; copy < 5; copy++) expect(await send(receiver, first)).toBe("409 replayed");
  const many = Array.from({ length: 50 }, () => fingerprint());
  expect(await send(receiver, push(receiver, { fingerprints: many }))).toBe("200 accepted");
  expect(await send(receiver, push(receiver))).toBe("429 over_rate");
});

describeStores("a replay", (newStoreUrl) => {
  it("is refused by another replica too", async () => {
    const url = await newStoreUrl();
    const replicas = [await openReceiver({ url }), await openReceiver({ url })];
    const twice = fingerprint();
    const body = push(replicas[0], { fingerprints: [twice, twice] });
    const outcomes = await Promise.all(replicas.map((replica) => send(replica, body)));
    expect(outcomes.sort()).toEqual(["200 accepted", "409 replayed"]);
    expect(await replicas[1].fingerprints()).toHaveLength(1);
  });
});
