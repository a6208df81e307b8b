import { Presets, SingleBar } from "cli-progress";
import type { DownloadProgress } from "../models/download.js";

/** A bar on standard error that appears with the first report. Without a terminal it prints a line now and then. */
export function progressBar(label: string, unit: string): (done: number, total: number) => void {
  const bar = new SingleBar(
    {
      format: `${label} {bar} {percentage}% ({value}/{total} ${unit})`,
      barsize: 24,
      noTTYOutput: true,
      notTTYSchedule: 5000,
      stopOnComplete: true,
      gracefulExit: false,
    },
    Presets.shades_classic,
  );
  let stalled: NodeJS.Timeout | undefined;
  return (done, total) => {
    if (total === 0) return;
    if (!bar.isActive && done < total) bar.start(total, done);
    if (!bar.isActive) return;
    bar.setTotal(total);
    bar.update(done);
    // The bar's own timer would keep the process alive after a job that failed half way.
    stalled ??= setTimeout(() => bar.stop(), 10_000).unref();
    stalled.refresh();
  };
}

export function downloadProgress(): (progress: DownloadProgress) => void {
  const bars = new Map<string, ReturnType<typeof progressBar>>();
  const megabytes = (bytes: number) => Math.round(bytes / 100_000) / 10;
  return ({ model, loaded, total }) => {
    const bar = bars.get(model) ?? progressBar(`Downloading ${model}`, "MB");
    bars.set(model, bar);
    bar(megabytes(loaded), megabytes(total));
  };
}
