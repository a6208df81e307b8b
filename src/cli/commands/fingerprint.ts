import { Command } from "commander";
import { type ConfigOptions, configOption } from "../options.js";

export const fingerprintCommand = new Command("fingerprint")
  .description("print the fingerprint of each text, as peers would receive it; nothing is recorded or sent")
  .addOption(configOption())
  .requiredOption("--jsonl <file>", 'rows such as {"text": "..."}, or - for standard input')
  .action(async (options: ConfigOptions & { jsonl: string }) => {
    const { printFingerprints } = await import("../print-fingerprints.js");
    await printFingerprints(options.jsonl, options);
  });
