import { Command } from "commander";
import type { Outcome } from "../../training/evaluation.js";
import { type ConfigOptions, configOption } from "../options.js";

interface EvalOptions extends ConfigOptions {
  readonly policy: string;
  readonly mistakes: string;
  readonly json?: boolean;
}

export const evalCommand: Command = new Command("eval")
  .description("measure injection recall and false alarms on labelled rows")
  .argument("<file>", 'JSON lines of {"text", "label": 1 or 0, "role"?: "user" or "tool"}; - is standard input')
  .addOption(configOption())
  .option("--policy <name>", "the policy to apply", "default")
  .option("--mistakes <count>", "how many of the worst false alarms and misses to show", "10")
  .option("--json", "print the counts as JSON")
  .action(async (file: string, options: EvalOptions) => {
    if (!/^\d+$/.test(options.mistakes)) evalCommand.error("--mistakes takes a whole number.");
    const { evaluate } = await import("../../training/evaluation.js");
    const { describeEvaluation } = await import("../../training/evaluation-text.js");
    const { checkedOutcome } = await import("../../training/outcomes.js");
    const { readRows } = await import("../../training/rows.js");
    const { progressBar } = await import("../progress.js");
    const { withChecker } = await import("../with-checker.js");

    const rows = await readRows([file]);
    await withChecker(options, [options.policy], async (checker) => {
      const outcomes: Outcome[] = [];
      const showProgress = progressBar("Checking", "rows");
      const quietUntil = performance.now() + 2000;
      for (const row of rows) {
        outcomes.push(await checkedOutcome(checker, options.policy, row));
        if (performance.now() > quietUntil) showProgress(outcomes.length, rows.length);
      }
      const evaluation = evaluate(outcomes, Number(options.mistakes));
      console.log(options.json ? JSON.stringify(evaluation) : describeEvaluation(evaluation));
    });
  });
