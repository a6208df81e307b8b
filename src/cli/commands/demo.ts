import { Command } from "commander";

export const demoCommand = new Command("demo")
  .description("watch an attack that is blocked at one sidecar raise an alert at its peer; needs no API key")
  .option("--stay", "keep both running afterwards (the default in a terminal)")
  .option("--no-stay", "exit afterwards")
  .action(async ({ stay = process.stdout.isTTY }: { readonly stay?: boolean }) => {
    const { startServices } = await import("../demo/services.js");
    const { tellStory } = await import("../demo/story.js");
    const interrupted = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
    const services = await startServices();
    try {
      await tellStory(services);
      if (!stay) return;
      console.log("\nBoth are still running. Open Threats in a console, or send prompts of your own. Ctrl-C ends it.");
      for (const { name, url, adminUrl } of [services.support, services.billing]) {
        console.log(`  ${name}  console ${adminUrl}  base URL ${url}/v1`);
      }
      await interrupted;
    } finally {
      await services.close();
    }
  });
