import { afterAll, afterEach, beforeAll } from "vitest";
import { loadConfig } from "../../src/config/load-config.js";
import { openVault } from "../../src/vault/vault.js";
import { openTestModels, silentLog } from "../support/models.js";
import { writeProject } from "../support/sidecar.js";

export const DEFAULT = { threshold: 0.7, hardened: false };
export const HARDENED = { threshold: 0.5, hardened: true };

/** Gives a function that opens a vault on the example's files and these, with the real MiniLM. */
export function useVaults() {
  let models;
  const cleanUps = [];
  beforeAll(async () => {
    models = await openTestModels();
  });
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });
  afterAll(() => models.close());

  return async (files, { config = {}, store = undefined, watch = false, log = silentLog } = {}) => {
    const project = writeProject({ config, files });
    cleanUps.push(project.remove);
    const embedded = { request: 0, background: 0 };
    const embedder = {
      profile: models.embedder.profile,
      state: "ready",
      embed(text, lane) {
        embedded[lane]++;
        return models.embedder.embed(text, lane);
      },
    };
    const vault = await openVault({
      config: (await loadConfig(project.configFile)).vault,
      store,
      embedder,
      log,
      watch,
    });
    cleanUps.push(vault.close);
    const scan = async (text, query = DEFAULT) => (await vault.createScanner(query).push(text, true)).findings;
    const methods = async (text, query = DEFAULT) => (await scan(text, query)).map(({ method }) => method);
    return { ...vault, folder: project.folder, embeddings: embedded, scan, methods };
  };
}
