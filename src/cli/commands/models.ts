import { resolve } from "node:path";
import { Command } from "commander";
import { messageOf, SidecarError } from "../../base/errors.js";
import { type ConfigOptions, configOption } from "../options.js";

const pull = new Command("pull")
  .description("download the configured models, for a machine with no network")
  .argument("[folder]", "where to put them (default: models.cache)")
  .addOption(configOption())
  .action(async (folder: string | undefined, options: ConfigOptions) => {
    const { loadConfig } = await import("../../config/load-config.js");
    const { embeddingFiles, injectionFiles } = await import("../../models/catalogue.js");
    const { downloadProgress } = await import("../progress.js");

    const { models } = await loadConfig(options.config);
    const config = { ...models, cache: resolve(folder ?? models.cache) };
    const onProgress = downloadProgress();
    const embedding = embeddingFiles(config);
    for (const files of [embedding, injectionFiles(config)]) {
      if (!files) continue;
      await files.download({ onProgress }).catch((error: unknown) => {
        if (files === embedding) throw error;
        throw new SidecarError("invalid_config", `${messageOf(error)}\nTo go without it, set "models.injection: off".`);
      });
      console.log(`${files.name} is in ${files.folder}`);
    }
    if (folder) console.log(`\nCopy ${config.cache} to the other machine, and set "models.cache" to it there.`);
  });

export const modelsCommand = new Command("models").description("prepare the models").addCommand(pull);
