import { readClassifier } from "../../src/detectors/injection/classifier.js";
import { injectionDetector } from "../../src/detectors/injection/injection-detector.js";
import { injectionSection } from "../../src/policy/sections/injection.js";

const detector = injectionDetector(await readClassifier());

/** The verdict of the rules and the shipped classifier. */
export async function assess(text, role = "user", settings = {}) {
  const [verdict] = await detector.assess([{ text, role }], injectionSection.parse(settings));
  return verdict;
}
