import { Command } from "commander";
import { type ConfigOptions, configOption } from "../options.js";

export const serveCommand = new Command("serve")
  .description("run the proxy")
  .addOption(configOption())
  .option("--upstream <url>", 'the provider\'s base URL, or "practice"; overrides upstream.url')
  .action(async (options: ConfigOptions & { readonly upstream?: string }) => {
    (await import("../tune-engine.js")).tuneEngineForServing();
    const { SidecarError } = await import("../../base/errors.js");
    const { loadConfig } = await import("../../config/load-config.js");
    const { PRACTICE, upstreamUrl } = await import("../../config/sections/proxy.js");
    const { startSidecar } = await import("../../sidecar.js");
    const { downloadProgress } = await import("../progress.js");

    const config = await loadConfig(options.config);
    const override = upstreamUrl.optional().safeParse(options.upstream);
    if (!override.success) throw new SidecarError("invalid_config", `--upstream: ${override.error.issues[0]?.message}`);
    const url = override.data ?? config.upstream.url;
    const sidecar = await startSidecar(
      { ...config, upstream: { ...config.upstream, url } },
      { onProgress: downloadProgress() },
    );

    const deberta = sidecar.models.reviewer.state;
    const rows = [
      ["Base URL", `${sidecar.url}/v1`],
      ...[...sidecar.appUrls].map(([name, appUrl]) => [`  for ${name}`, `${appUrl}/v1`]),
      ["Console", sidecar.adminUrl],
      ["Peers", sidecar.sharingUrl],
      [
        "Upstream",
        url === PRACTICE ? "the practice model (set upstream.url for a real one)" : url && new URL(url).origin,
      ],
      ["DeBERTa", deberta === "loading" ? "loading in the background; the other checks are live" : deberta],
    ];
    const lines = rows.flatMap(([label = "", value]) => (value ? `  ${label.padEnd(10)} ${value}` : []));
    console.log(["The sidecar is ready.", ...lines].join("\n"));

    // npm passes a signal on as well as the terminal, so a second one must not cut the drain short.
    await new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
    await sidecar.close();
    // A log whose reader has stalled would keep the process alive for ever.
    setTimeout(() => process.exit(), 2_000).unref();
  });
