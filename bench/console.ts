// Times the console's pages in Chromium, over a full store.
//   npm run bench:console -- [--decisions 1000000] [--store sqlite:FILE | postgres://...]
// A store that is named is filled if it is empty, and kept for the next run.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { pino } from "pino";
import type { Browser, Page } from "playwright-core";
import { openAudit } from "../dist/audit/audit.js";
import { configSchema } from "../dist/config/schema.js";
import { openStore } from "../dist/store/store.js";
import { launchChromium, openConsole, settled } from "../test/console/browser.js";
import { startProvider, startSidecar, stop } from "./proxy/gateways.js";
import { fill } from "./store/decisions.js";

const { values } = parseArgs({
  options: { decisions: { type: "string", default: "1000000" }, store: { type: "string" }, data: { type: "string" } },
});
const RUNS = 15;
const PAUSE_MS = 150;
const SCREEN = { viewport: { width: 1440, height: 900 } };

interface Timing {
  /** Until the last answer from the API had arrived. */
  readonly answered: number;
  /** Until the frame that shows it had been drawn. */
  readonly drawn: number;
}

/** Returns how many decisions the store holds. */
async function prepareStore(url: string): Promise<number> {
  const store = await openStore(url);
  const config = configSchema(".").parse({});
  const audit = await openAudit({
    config: config.audit,
    tracing: config.tracing,
    store,
    log: pino({ enabled: false }),
  });
  const stored = async () => (await audit.overview("30d")).total.requests;
  if ((await stored()) === 0) await fill(audit, Number(values.decisions));
  const count = await stored();
  await audit.close();
  await store.close();
  return count;
}

/** Runs `action`, a script, in the page, and times it there until the page has asked the API and is no longer busy. */
function timeAction(page: Page, action: string): Promise<Timing> {
  return page.evaluate(untilDrawn(`performance.clearResourceTimings(); start = performance.now(); ${action}`));
}

function untilDrawn(action = ""): string {
  return `new Promise((resolve, reject) => {
    let start = 0;
    ${action};
    requestAnimationFrame(function look() {
      const calls = performance.getEntriesByType("resource").filter(({ name }) => !name.endsWith("/status"));
      const isBusy = document.querySelector("[aria-busy]") || !document.querySelector("h1");
      if (calls.length === 0 || isBusy) return requestAnimationFrame(look);
      if (document.querySelector("[role=alert]")) reject(document.querySelector("[role=alert]").textContent);
      const answered = Math.max(...calls.map(({ responseEnd }) => responseEnd)) - start;
      setTimeout(() => resolve({ answered, drawn: performance.now() - start }));
    });
  })`;
}

async function report(name: string, once: (run: number) => Promise<Timing>): Promise<void> {
  const timings: Timing[] = [];
  for (let run = 0; run < RUNS; run++) timings.push(await once(run));
  const cells = (["answered", "drawn"] as const).flatMap((measure) => {
    const sorted = timings.map((timing) => Math.round(timing[measure])).sort((left, right) => left - right);
    return [sorted[RUNS >> 1], sorted.at(-1)];
  });
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}

async function measure(browser: Browser, adminUrl: string): Promise<void> {
  const { page } = await openConsole(browser, adminUrl, "threats", SCREEN);
  await settled(page);
  const goTo = (route: string) => timeAction(page, `location.hash = ${JSON.stringify(`#/${route}`)}`);
  const halfway = new Date(Date.now() - 15 * 86_400_000).toISOString();
  const { decisions, next } = await (await fetch(`${adminUrl}/api/decisions?to=${halfway}`)).json();
  const routes = {
    "Overview, 24 hours": "overview",
    "Overview, 30 days": "overview?range=30d",
    "Decisions, newest": "decisions",
    "Decisions, rarest app and rule": "decisions?app=app-19&rule=rule-59",
    "Decisions, halfway down": `decisions?cursor=${next}`,
    "Decisions, with one looked up": `decisions?decision=${decisions[0].id}`,
    Threats: "threats",
    "Policies, with their tests run": "policies",
    Vault: "vault",
    Playground: "playground",
  };
  console.log("| ms | answered, median | slowest | drawn, median | slowest |\n|---|--:|--:|--:|--:|");
  for (const [name, route] of Object.entries(routes)) {
    await report(name, async () => {
      await page.evaluate(`location.hash = "#/${route === "vault" ? "threats" : "vault"}"`);
      await page.waitForTimeout(PAUSE_MS);
      return goTo(route);
    });
  }

  for (const scenario of ["Customer record", "Paraphrased leak"]) {
    await page.getByRole("button", { name: scenario }).click();
    await settled(page);
    await report(`A slider's step, "${scenario}"`, (run) =>
      timeAction(
        page,
        `const slider = document.querySelector("#threshold-vault");
        slider.value = ${0.5 + run / 100};
        slider.dispatchEvent(new Event("input"))`,
      ),
    );
  }

  await page.addInitScript(`window.timing = ${untilDrawn()}`);
  await report("Loading the console afresh, at the overview", async () => {
    await page.goto("about:blank");
    await page.goto(adminUrl);
    return page.evaluate("timing");
  });
}

const folder = mkdtempSync(join(tmpdir(), "sidecar-bench-"));
try {
  const { store = `sqlite:${join(folder, "bench.db")}` } = values;
  console.log(`${await prepareStore(store)} decisions, ${RUNS} runs a row\n`);
  const provider = await startProvider();
  const sidecar = await startSidecar(provider, { config: { store } });
  const browser = await launchChromium();
  await measure(browser, sidecar.adminOrigin).finally(() => Promise.all([browser.close(), stop(sidecar, provider)]));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
