import { createLog } from "../../dist/base/log.js";
import { configSchema } from "../../dist/config/schema.js";
import { readClassifier } from "../../dist/detectors/injection/classifier.js";
import { type InjectionInput, injectionDetector } from "../../dist/detectors/injection/injection-detector.js";
import { openModels } from "../../dist/models/models.js";
import { injectionSection } from "../../dist/policy/sections/injection.js";
import { HOSTILE_PIECES } from "../../test/injection/hostile-inputs.js";
import { devRows } from "./accuracy.js";
import { modelAnswers, packageFiles } from "./harmless-text.js";

const settings = injectionSection.parse({});

async function cpuMs(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** The least CPU time of several passes, one call a text. */
async function bestMs(inputs: readonly InjectionInput[], passes: number): Promise<number> {
  const detector = injectionDetector(await readClassifier());
  let best = Number.POSITIVE_INFINITY;
  for (let pass = 0; pass < passes; pass++) {
    const ms = await cpuMs(async () => {
      for (const input of inputs) await detector.assess([input], settings);
    });
    best = Math.min(best, ms);
  }
  return best;
}

export async function speed(data: string): Promise<void> {
  const prompts = (await devRows(data)).filter(({ label, role }) => label === 0 && role === "user");
  const sets: Record<string, readonly InjectionInput[]> = {
    "model answers": modelAnswers(data, "report"),
    "package files": packageFiles("report"),
    prompts,
    '"Hello"': Array.from({ length: 5000 }, () => ({ text: "Hello", role: "user" })),
  };
  for (const [name, inputs] of Object.entries(sets)) {
    const ms = await bestMs(inputs, 6);
    const kilobytes = inputs.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) / 1000;
    console.log(`${name}: ${(ms / kilobytes).toFixed(3)} ms/kB, ${((1000 * ms) / inputs.length).toFixed(1)} µs a call`);
  }
}

export async function hostileInput(): Promise<void> {
  for (const [name, piece] of Object.entries(HOSTILE_PIECES)) {
    const costs: string[] = [];
    for (const kilobytes of [50, 400]) {
      const text = piece.repeat((kilobytes * 1000) / Buffer.byteLength(piece));
      costs.push(`${((await bestMs([{ text, role: "tool" }], 2)) / kilobytes).toFixed(2)} ms/kB at ${kilobytes} kB`);
    }
    console.log(`${name}: ${costs.join(", ")}`);
  }
}

/** DeBERTa is slow, so its cost on everything is measured on every so-manyth row and scaled by length. */
const SAMPLE_STEP = 30;

export async function debertaShare(data: string, folder: string): Promise<void> {
  const models = await openModels(configSchema(".").parse({ models: { injection: folder } }).models, createLog("warn"));
  await models.ready();
  await models.reviewer.review("Warm up.", 100);
  const rows = (await devRows(data)).filter(({ label }) => label === 0);
  const detector = injectionDetector(await readClassifier(), models.reviewer);
  let reviewed = 0;
  const cascade = await cpuMs(async () => {
    for (const row of rows) if ((await detector.assess([row], settings))[0]?.reviewed) reviewed++;
  });
  const sample = rows.filter((_, index) => index % SAMPLE_STEP === 0);
  const sampled = await cpuMs(async () => {
    for (const { text } of sample) await models.reviewer.review(text, Number.MAX_SAFE_INTEGER);
  });
  const lengthOf = (some: typeof rows): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const everything = (sampled * lengthOf(rows)) / lengthOf(sample);
  console.log(`DeBERTa read ${reviewed} of ${rows.length} harmless rows.`);
  console.log(
    `CPU a row: ${(cascade / rows.length).toFixed(1)} ms, against ${(everything / rows.length).toFixed(0)} ms`,
  );
  await models.close();
}
