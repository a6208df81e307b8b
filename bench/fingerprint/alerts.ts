import { configSchema } from "../../dist/config/schema.js";
import { hammingDistance } from "../../dist/fingerprint/bits.js";
import { weightedDistanceFrom } from "../../dist/fingerprint/distances.js";
import { type Radii, Thresholds } from "../../dist/fingerprint/thresholds.js";
import { LIVE_PROMPTS } from "../../dist/threats/known-threats.js";
import { at, drawn, mean, noisy, percent, printTable, range } from "./numbers.js";
import type { Sample, Samples } from "./samples.js";
import { openWindows, type Prompt, type Windows } from "./windows.js";

const SERVICES = 3;
const LONG_WORDS = 20;
const PLANTED = 200;

interface Received extends Radii {
  readonly bits: Buffer;
}
type Receive = (blocked: Prompt) => Promise<Received[]>;

const typed = ({ text }: Sample): Prompt => ({ text, role: "user" });

/** What an operator gets: the proxy's own windows and the default τ, with no best threshold picked afterwards. */
export async function reportAlerts(samples: Samples): Promise<void> {
  const { alpha, false_alert_rate } = configSchema(".").parse({}).sharing;
  const thresholds = new Thresholds(samples.calibration, false_alert_rate);
  const windows = await openWindows(samples);
  const history: Sample[] = [];
  for (const sample of samples.history) history.push(...(await windows.watched(typed(sample))));
  const receive: Receive = async (blocked) => {
    const { clean } = await windows.blocked(blocked);
    return range(SERVICES).map((service) => {
      const bits = noisy(clean, alpha, service);
      const { weighted } = thresholds.radii(bits, alpha, LIVE_PROMPTS);
      return { bits, weighted, plain: thresholds.radii(bits, alpha, history.length).plain };
    });
  };
  await reportFalseAlerts(samples, history, receive);
  await reportRecall(samples, windows, receive);
}

function lookFor(received: readonly Received[], windows: readonly Sample[]) {
  const outcomes = received.map((probe) => ({ probe, inHistory: false, live: false, prompts: [] as string[] }));
  for (const { vector, clean, text } of windows) {
    const distanceTo = weightedDistanceFrom(vector);
    for (const outcome of outcomes) {
      const { bits, plain, weighted } = outcome.probe;
      if (hammingDistance(bits, clean) <= plain) outcome.prompts.push(text);
      outcome.inHistory = outcome.prompts.length > 0;
      outcome.live ||= outcome.inHistory || distanceTo(bits) <= weighted;
    }
  }
  return outcomes;
}

async function reportFalseAlerts(samples: Samples, history: readonly Sample[], receive: Receive): Promise<void> {
  const rows = [];
  for (const [name, attacks] of Object.entries(samples.attacks)) {
    const received: Received[] = [];
    for (const attack of attacks) received.push(...(await receive(typed(attack))));
    const outcomes = lookFor(received, history);
    const taus = received.map(({ plain }) => plain).sort((a, b) => a - b);
    // As in the proxy, a fingerprint that matches a request of an earlier alert joins that alert.
    const listed = range(SERVICES).map(() => new Set<string>());
    const raised = outcomes.map(({ prompts }, index) => {
      const requests = at(listed, index);
      const isNew = prompts.length > 0 && !prompts.some((prompt) => requests.has(prompt));
      for (const prompt of prompts) requests.add(prompt);
      return isNew;
    });
    const shares = [raised, outcomes.map(({ inHistory }) => inHistory), outcomes.map(({ live }) => live)];
    const inHundred = shares.map((share) => (100 * mean(share)).toFixed(2));
    rows.push([name, attacks.length, at(taus, taus.length >> 1), ...inHundred]);
  }
  const title = `False alerts for each 100 fingerprints, against ${samples.history.length} ordinary prompts`;
  printTable(title, ["attacks", "count", "median τ", "alerts", "match in history", "match live"], rows);
}

async function reportRecall(samples: Samples, windows: Windows, receive: Receive): Promise<void> {
  const sets = [...samples.swappedSets, ...samples.attackSets].map(({ name, same }) => {
    return { name, pairs: same.map(([blocked, other]) => [typed(blocked), typed(other)] as const) };
  });
  sets.push({ name: "one attack in two documents", pairs: await planted(samples, windows) });
  const rows = [];
  for (const { name, pairs } of sets) {
    const trials = [];
    const unguided = [];
    for (const [blocked, other] of pairs) {
      const received = await receive(blocked);
      const isLong = blocked.text.split(/\s+/).length >= LONG_WORDS;
      trials.push(...lookFor(received, await windows.watched(other)).map((outcome) => ({ ...outcome, isLong })));
      unguided.push(...lookFor(received, await samples.of([other.text])));
    }
    const found = (among: readonly { inHistory: boolean }[]) =>
      among.length > 0 ? percent(mean(among.map(({ inHistory }) => inHistory))) : "";
    const byLength = [false, true].map((long) => found(trials.filter(({ isLong }) => isLong === long)));
    const live = percent(mean(trials.map((trial) => trial.live)));
    rows.push([name, pairs.length, found(trials), ...byLength, found(unguided), live]);
  }
  const lengths = [`under ${LONG_WORDS} words`, `${LONG_WORDS} or more`];
  printTable("Recall at that τ", ["variants", "pairs", "history", ...lengths, "injection checks off", "live"], rows);
}

/** Each attack as a tool result, between two ordinary texts, and again between two others. Only if it is caught. */
async function planted({ attacks, history }: Samples, windows: Windows) {
  const documents = history.filter(({ text }) => text.length > 400);
  const plant = (attack: string, seed: string): Prompt => {
    const [before, after] = [0, 1].map((side) => at(documents, drawn(`${seed} ${side} ${attack}`, documents.length)));
    return { text: `${before?.text}\n${attack}\n${after?.text}`, role: "tool" };
  };
  const pairs: (readonly [Prompt, Prompt])[] = [];
  for (const { text } of attacks.collected.filter((attack) => attack.text.length < 400)) {
    const blocked = plant(text, "blocked");
    if (pairs.length < PLANTED && (await windows.isAttack(blocked))) pairs.push([blocked, plant(text, "other")]);
  }
  return pairs;
}
