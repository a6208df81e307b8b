import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, SidecarError } from "../base/errors.js";
import type { ModelsConfig } from "../config/sections/models.js";
import { EMBEDDING_WEIGHTS, embeddingFiles } from "./catalogue.js";
import type { DownloadOptions } from "./download.js";
import { ModelThread } from "./model-thread.js";
import type { Embedder, EmbeddingProfile, Lane, ModelState } from "./types.js";

const LANE_CAPACITY = 256;

export class EmbeddingModel implements Embedder {
  state: ModelState = "loading";
  private started: { thread: ModelThread<Float32Array>; loaded: Promise<void> } | undefined;

  static async open(config: ModelsConfig, options: DownloadOptions): Promise<EmbeddingModel> {
    const files = embeddingFiles(config);
    await files.download(options);
    const profile = await readProfile(files.folder).catch((error: unknown) => {
      throw new SidecarError("invalid_config", `Cannot read the embedding model: ${messageOf(error)}`);
    });
    return new EmbeddingModel(profile, files.folder, config);
  }

  private constructor(
    readonly profile: EmbeddingProfile,
    private readonly folder: string,
    private readonly config: ModelsConfig,
  ) {}

  load(): Promise<void> {
    return this.start().loaded;
  }

  async embed(text: string, lane: Lane): Promise<Float32Array> {
    const { thread, loaded } = this.start();
    await loaded;
    return thread.run({ text }, lane);
  }

  async close(): Promise<void> {
    await this.started?.loaded.catch(() => {});
    await this.started?.thread.close();
  }

  /** On first use, so that a command which embeds nothing pays nothing. */
  private start() {
    if (!this.started) {
      const { device, threads } = this.config;
      const thread = new ModelThread<Float32Array>(
        { task: "embed", folder: this.folder, device, threads },
        LANE_CAPACITY,
      );
      this.started = { thread, loaded: thread.load() };
      this.started.loaded.then(
        () => (this.state = "ready"),
        () => (this.state = "failed"),
      );
    }
    return this.started;
  }
}

/** Taken from the files, so that a copy in a folder has the same profile as the hub's. */
async function readProfile(folder: string): Promise<EmbeddingProfile> {
  const config = JSON.parse(await readFile(join(folder, "config.json"), "utf8")) as { _name_or_path?: string };
  const digest = createHash("sha256");
  for await (const chunk of createReadStream(join(folder, EMBEDDING_WEIGHTS))) digest.update(chunk);
  return { model: config._name_or_path ?? "unnamed", revision: digest.digest("hex").slice(0, 16), precision: "int8" };
}
