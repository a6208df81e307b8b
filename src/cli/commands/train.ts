import { Command, Option } from "commander";
import type { TrainingJob } from "../../training/job.js";

export const trainCommand = new Command("train")
  .description("teach the built-in injection classifier your own false alarms and misses")
  .argument("<files...>", 'JSON lines of {"text", "label": 1 or 0, "role"?: "user" or "tool"}; - is standard input')
  .option("-o, --out <file>", "where to write the weights", "injection-classifier.bin")
  .option("--from <file>", "the weights to start from (default: the shipped ones)")
  .addOption(
    new Option("--from-scratch", "train and calibrate anew, on these rows and the shipped ones").conflicts("from"),
  )
  .action(async (files: string[], options: Omit<TrainingJob, "files">) => {
    const { runTraining } = await import("../../training/job.js");
    console.log(await runTraining({ files, ...options }));
  });
