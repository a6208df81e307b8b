import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf, SidecarError } from "../base/errors.js";

const PINNED_REVISIONS: Readonly<Record<string, string>> = {
  "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
};

const SUPPORT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];

export interface DownloadProgress {
  readonly model: string;
  readonly loaded: number;
  readonly total: number;
}

export interface DownloadOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: DownloadProgress) => void;
}

/** A model on the Hugging Face hub, and its place in a local folder of models. */
export class HubModel {
  readonly name: string;
  readonly revision: string;
  readonly folder: string;

  constructor(
    reference: string,
    private readonly weights: string,
    cache: string,
  ) {
    const [name = reference, revision] = reference.split("@");
    this.name = name;
    this.revision = revision ?? PINNED_REVISIONS[name] ?? "main";
    this.folder = join(cache, name, this.revision);
  }

  get isDownloaded(): boolean {
    return this.missingFiles().length === 0;
  }

  /** transformers.js asks the hub about a tokenizer even when it is cached, so it is only ever given a folder. */
  async download(options: DownloadOptions): Promise<void> {
    for (const file of this.missingFiles()) {
      await this.downloadFile(file, options).catch((cause: unknown) => {
        throw new SidecarError("invalid_config", `Cannot download ${file} of ${this.name}: ${messageOf(cause)}`);
      });
    }
  }

  private missingFiles(): string[] {
    return [...SUPPORT_FILES, this.weights].filter((file) => !existsSync(join(this.folder, file)));
  }

  private async downloadFile(file: string, { signal, onProgress }: DownloadOptions): Promise<void> {
    const { EnvHttpProxyAgent, fetch } = await import("undici");
    const { HF_ENDPOINT, HF_TOKEN } = process.env;
    const dispatcher = new EnvHttpProxyAgent();
    const target = join(this.folder, file);
    const partial = `${target}.${randomUUID()}.partial`;
    try {
      const url = `${HF_ENDPOINT || "https://huggingface.co"}/${this.name}/resolve/${this.revision}/${file}`;
      const headers: Record<string, string> = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : {};
      const response = await fetch(url, { dispatcher, headers, signal }).catch((error: Error) => {
        throw error.cause ?? error;
      });
      if (!response.ok || !response.body) throw new Error(`the hub answered ${response.status}`);

      const total = Number(response.headers.get("content-length"));
      const report = file === this.weights ? onProgress : undefined;
      const model = this.name;
      await mkdir(dirname(target), { recursive: true });
      await pipeline(
        response.body,
        async function* (chunks: AsyncIterable<Uint8Array>) {
          let loaded = 0;
          for await (const chunk of chunks) {
            loaded += chunk.length;
            report?.({ model, loaded, total });
            yield chunk;
          }
        },
        createWriteStream(partial),
      );
      await rename(partial, target);
    } finally {
      await Promise.all([rm(partial, { force: true }), dispatcher.destroy()]);
    }
  }
}
