import { Argument, Command } from "commander";
import { startProvider, stop } from "./proxy/gateways.ts";
import type { Options } from "./proxy/options.ts";
import { throughput } from "./proxy/throughput.ts";
import { loadPairs } from "./proxy/traffic.ts";

const BENCHMARKS = { throughput };

await new Command("npm run bench --")
  .description("Measures the built sidecar beside other gateways, in front of a mock provider on loopback.")
  .addArgument(new Argument("[benchmarks...]").choices(Object.keys(BENCHMARKS)).default(["throughput"]))
  .option("--data <folder>", 'holds responses/ordinary.jsonl, with rows {"prompt", "response"}')
  .option("--seconds <number>", "the length of one round", Number, 4)
  .option("--portkey <file>", "the Portkey gateway's build/start-server.js")
  .option("--litellm <program>", "the litellm command")
  .option("--presidio <command>", "serves Presidio's /analyze and /anonymize on the port that is added to it")
  .option("--deberta <folder>", "a full-size DeBERTa")
  .action(async (names: (keyof typeof BENCHMARKS)[], options: Options) => {
    const pairs = loadPairs(options.data);
    const meanOf = (side: "prompt" | "response") =>
      Math.round(pairs.reduce((total, pair) => total + pair[side].length, 0) / pairs.length);
    console.log(`${pairs.length} prompts of ${meanOf("prompt")} characters, with answers of ${meanOf("response")}.`);
    const provider = await startProvider(options.data);
    for (const name of names) await BENCHMARKS[name]({ options, provider, pairs });
    await stop(provider);
  })
  .parseAsync();
