import { Command } from "commander";
import { type ConfigOptions, configOption } from "../options.js";

export const identityCommand = new Command("identity")
  .description("print this service's public key, for its peers' config; the key is made on first use")
  .addOption(configOption())
  .action(async (options: ConfigOptions) => {
    const { loadConfigWithoutPeers } = await import("../../config/load-config.js");
    const { openStore } = await import("../../store/store.js");
    const { loadIdentity } = await import("../../threats/identity.js");
    const config = await loadConfigWithoutPeers(options.config);
    const store = await openStore(config.store);
    const { publicKey } = await loadIdentity(config.sharing, store).finally(() => store.close());
    console.log(publicKey);
  });
