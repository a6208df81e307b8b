import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Closables } from "../../base/closables.js";
import { YamlFile } from "../../base/yaml-file.js";
import { parseConfig } from "../../config/load-config.js";
import { PRACTICE } from "../../config/sections/proxy.js";
import { startSidecar } from "../../sidecar.js";
import { loadKeyFile } from "../../threats/identity.js";
import { downloadProgress } from "../progress.js";

export type Services = Awaited<ReturnType<typeof startServices>>;
export type Service = Services["support"];

/** Two peered sidecars on free ports, in a folder that is deleted when they close. */
export function startServices() {
  return Closables.build(async (closables) => {
    const folder = await mkdtemp(join(tmpdir(), "sidecar-demo-"));
    closables.add({ close: () => rm(folder, { recursive: true, force: true }) });
    const keyFileOf = (name: string) => join(folder, `${name}.pem`);

    async function start(name: string, peer: { readonly name: string; readonly url?: string }) {
      const { publicKey } = await loadKeyFile(keyFileOf(peer.name));
      const settings = {
        listen: 0,
        admin: { listen: 0 },
        upstream: { url: PRACTICE },
        store: `sqlite:${name}.db`,
        audit: { file: `${name}.jsonl` },
        models: { injection: "off" },
        log_level: "error",
        sharing: {
          service: name,
          key_file: keyFileOf(name),
          // Only the first to start has an address that the other can know. The other pushes to it and pulls from it.
          listen: peer.url ? undefined : 0,
          peers: [{ ...peer, public_key: publicKey }],
        },
      };
      const config = parseConfig(new YamlFile(join(folder, `${name}.yaml`), JSON.stringify(settings)));
      return { name, ...closables.add(await startSidecar(config, { onProgress: downloadProgress() })) };
    }

    const billing = await start("billing", { name: "support" });
    return { billing, support: await start("support", { name: "billing", url: billing.sharingUrl }) };
  });
}
