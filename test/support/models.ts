import { fileURLToPath } from "node:url";
import { createLog } from "../../src/base/log.js";
import { configSchema } from "../../src/config/schema.js";
import { openModels } from "../../src/models/models.js";

export const TINY_DEBERTA = fileURLToPath(new URL("../fixtures/tiny-deberta", import.meta.url));
export const silentLog = createLog("silent");

/** The real MiniLM, and DeBERTa off unless `injection` names a folder. */
export async function openTestModels({ injection = "off" } = {}) {
  const models = await openModels(configSchema(".").parse({ models: { injection } }).models, silentLog);
  await models.ready();
  return models;
}
