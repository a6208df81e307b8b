import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { stringify } from "yaml";
import { loadConfig } from "../../src/config/load-config.js";
import { configSchema } from "../../src/config/schema.js";
import { embeddingFiles } from "../../src/models/catalogue.js";
import { HubModel } from "../../src/models/download.js";
import { startSidecar } from "../../src/sidecar.js";
import { openTestModels, TINY_DEBERTA } from "../support/models.js";
import { startProvider } from "../support/provider.js";
import { writeProject } from "../support/sidecar.js";

const serveTinyModel = ({ url }, response) => {
  const bytes = readFileSync(join(TINY_DEBERTA, url.split("/resolve/main/")[1]));
  response.writeHead(200, { "content-length": bytes.length }).end(bytes);
};

let hub;
beforeAll(async () => {
  // MiniLM must be on disk before the hub is replaced by one that has only DeBERTa.
  await (await openTestModels()).close();
  hub = await startProvider();
  vi.stubEnv("HF_ENDPOINT", hub.url);
});
afterAll(() => hub.close());

test("a download that breaks leaves no file, and the next one reports its progress", async () => {
  const { folder, remove } = writeProject();
  onTestFinished(remove);
  const model = new HubModel("owner/tiny", "onnx/model.onnx", folder);
  hub.handle((_request, response) =>
    response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy()),
  );
  await expect(model.download({})).rejects.toThrow("Cannot download config.json of owner/tiny");
  expect(readdirSync(folder, { recursive: true }).filter((name) => name.includes("config.json"))).toEqual([]);

  hub.handle(serveTinyModel);
  const reports = [];
  await model.download({ onProgress: (progress) => reports.push(progress) });
  expect(model.isDownloaded).toBe(true);
  expect(reports.at(-1).loaded).toBe(reports.at(-1).total);
});

test("it serves while the default DeBERTa downloads, and says when that is ready", async () => {
  const cache = writeProject();
  onTestFinished(cache.remove);
  const embedding = embeddingFiles(configSchema(".").parse({}).models).folder;
  const stalled = new Promise((resolve) => hub.handle((...exchange) => resolve(exchange)));
  const { configFile } = cache;
  writeFileSync(
    configFile,
    stringify({
      listen: 0,
      admin: { listen: 0 },
      upstream: { url: "practice" },
      models: { embedding, cache: "models" },
      log_level: "silent",
    }),
  );
  const sidecar = await startSidecar(await loadConfig(configFile));
  onTestFinished(sidecar.close);
  const readiness = async () => (await fetch(`${sidecar.url}/readyz`)).json();

  const exchange = await stalled;
  expect(await readiness()).toEqual({ status: "ready", deberta: "loading" });
  hub.handle(serveTinyModel);
  serveTinyModel(...exchange);
  await expect.poll(readiness, { timeout: 30_000 }).toEqual({ status: "ready", deberta: "ready" });
});
