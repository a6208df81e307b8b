import { Command } from "commander";
import { type ConfigOptions, configOption } from "../options.js";

const test = new Command("test")
  .description("validate every policy, and run the cases in each NAME.test.yaml beside it")
  .addOption(configOption())
  .action(async (options: ConfigOptions) => {
    const { SidecarError } = await import("../../base/errors.js");
    const { withChecker } = await import("../with-checker.js");
    await withChecker(options, [], async (checker, policies) => {
      const results = await checker.testPolicies();
      if (results.length === 0) {
        throw new SidecarError(
          "invalid_config",
          `No test cases in ${policies.folder}. Write some in default.test.yaml.`,
        );
      }
      for (const { policy, name, failures } of results) {
        console.log([`${failures.length > 0 ? "FAIL" : "ok  "} ${policy}: ${name}`, ...failures].join("\n       "));
      }
      const failed = results.filter(({ failures }) => failures.length > 0).length;
      console.log(`${results.length - failed} passed, ${failed} failed`);
      if (failed > 0) process.exitCode = 1;
    });
  });

export const policyCommand = new Command("policy").description("validate and test policies").addCommand(test);
