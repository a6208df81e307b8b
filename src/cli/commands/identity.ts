import { Command } from "commander";
import { type ConfigOptions, configOption } from "../options.js";

export const identityCommand = new Command("identity")
  .description("print this service's public key, for its peers' config; the key is made on first use")
  .addOption(configOption())
  .action(async (options: ConfigOptions) => {
    const { withStore } = await import("../threat-parts.js");
    const { loadIdentity } = await import("../../threats/identity.js");
    await withStore(options, async (config, store) =>
      console.log((await loadIdentity(config.sharing, store)).publicKey),
    );
  });
