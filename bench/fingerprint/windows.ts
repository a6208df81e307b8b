import { readClassifier } from "../../dist/detectors/injection/classifier.js";
import { type InjectionInput, injectionDetector } from "../../dist/detectors/injection/injection-detector.js";
import { injectionSection } from "../../dist/policy/sections/injection.js";
import { windowAround, windowsToWatch } from "../../dist/threats/windows.js";
import { at } from "./numbers.js";
import type { Samples } from "./samples.js";

export type Prompt = InjectionInput;
export type Windows = Awaited<ReturnType<typeof openWindows>>;

/** The parts of a prompt that the proxy fingerprints, which depend on where its injection checks point. */
export async function openWindows(samples: Samples) {
  const detector = injectionDetector(await readClassifier());
  const settings = injectionSection.parse({});
  const spanOf = async (prompt: Prompt) => at(await detector.assess([prompt], settings), 0);
  return {
    isAttack: async (prompt: Prompt) => (await spanOf(prompt)).label === "INJECTION",
    async blocked(prompt: Prompt) {
      return at(await samples.of([prompt.text], [windowAround(prompt.text, await spanOf(prompt))]), 0);
    },
    async watched(prompt: Prompt) {
      return samples.of([prompt.text], windowsToWatch(prompt.text, await spanOf(prompt)));
    },
  };
}
