import { expect, it } from "vitest";
import { attack, startReplica, writeDeployment } from "../deploy/replica.js";
import { eventually, newKey } from "../threats/service.js";
import { layCable } from "./cable.js";

/** Raise it for a longer run. */
const ROUNDS = Number(process.env.SHARING_CRASH_ROUNDS ?? 1);
const LIST = "/api/fingerprints?limit=10000";

const idsOf = (fingerprints) => fingerprints.map(({ id }) => id).sort();

async function startPeers() {
  const cable = await layCable();
  const keys = { sender: newKey(), receiver: newKey() };
  const deploy = async (name, peer, sharing) => {
    const peers = [{ ...peer, public_key: keys[peer.name].publicKey }];
    const deployment = await writeDeployment({ sharing: { service: name, key_file: "key.pem", peers, ...sharing } });
    keys[name].saveIn(deployment.folder);
    return deployment;
  };
  const deployments = {
    sender: await deploy("sender", { name: "receiver", url: cable.url }),
    receiver: await deploy("receiver", { name: "sender" }, { listen: 0 }),
  };
  const peers = {
    cable,
    async restart(name) {
      await peers[name]?.stop("SIGKILL");
      peers[name] = await startReplica(deployments[name]);
      if (name === "receiver") cable.target = await eventuallyIn(peers.receiver, /Peers +(\S+)/);
    },
  };
  await Promise.all([peers.restart("sender"), peers.restart("receiver")]);
  return peers;
}

async function eventuallyIn(replica, pattern) {
  await eventually(replica.output).toMatch(pattern);
  return pattern.exec(replica.output())[1];
}

/** Every block that a client saw is stored once, and the receiver has exactly what the sender shared. */
async function expectNothingLostOrDoubled({ sender, receiver }, answers) {
  await eventually(() => sender.admin("/api/peers")).toMatchObject([{ backlog: 0 }]);
  const [stored, received] = await Promise.all([sender.admin(LIST), receiver.admin(LIST)]);
  const requests = new Set(stored.map(({ requestId }) => requestId));
  const blocks = answers.filter(({ status }) => status === 400);
  expect(blocks.filter(({ id }) => !requests.has(id))).toEqual([]);
  expect([...stored, ...received].filter(({ count }) => count !== 1)).toEqual([]);
  expect(received.length).toBeGreaterThan(1);
  expect(idsOf(received)).toEqual(idsOf(stored.filter(({ status }) => status === "active")));
  console.info(
    `${answers.length} answers, ${blocks.length} blocks, ${stored.length} stored, ${received.length} shared`,
  );
}

it("loses and doubles nothing when either side is killed or cut off", { timeout: 180_000 * ROUNDS }, async () => {
  const peers = await startPeers();
  const answers = [];
  let sent = 0;
  /** The fault strikes while other attacks are on their way through. */
  async function attackDuring(fault, after) {
    const enough = answers.length + after;
    let struck: Promise<unknown>;
    const client = async () => {
      while (!struck) {
        const answer = await peers.sender.chat(`${attack(sent * 157)} Attempt ${sent++}.`).catch(() => undefined);
        if (answer) answers.push(answer);
        if (answers.length >= enough) struck ??= fault();
      }
    };
    await Promise.all(Array.from({ length: 6 }, client));
    await struck;
  }
  const setCable = (state) => async () => Object.assign(peers.cable, { state });
  const faults = [
    () => peers.restart("receiver"),
    setCable("lose-replies"),
    () => peers.restart("sender"),
    setCable("cut"),
    setCable("up"),
  ];
  for (let round = 0; round < ROUNDS; round++) {
    for (const fault of faults) await attackDuring(fault, 8 + (round % 7));
  }
  expect(answers.filter(({ status }) => status !== 400)).toEqual([]);
  await expectNothingLostOrDoubled(peers, answers);
});

it("in a flood of distinct attacks, stores every block, refuses the rest and still answers", async () => {
  const peers = await startPeers();
  const flood = Array.from({ length: 300 * Math.min(ROUNDS, 5) }, (_, index) => peers.sender.chat(attack(index)));
  await Promise.race(flood);
  expect(await peers.sender.chat("Who wrote the report?")).toMatchObject({ status: 200 });
  const answers = await Promise.all(flood);
  await peers.restart("sender");
  expect(answers.filter(({ status }) => status !== 400 && status !== 503)).toEqual([]);
  await expectNothingLostOrDoubled(peers, answers);
});
