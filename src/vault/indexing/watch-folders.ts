import { basename } from "node:path";
import type { Folder } from "./source-files.js";

const QUIET_MS = 200;
/** Catches what file events miss, as on a network drive, and retries whatever failed. */
const RESCAN_MS = 60_000;

/** Calls `onChange` soon after files change. Returns a function that stops watching. */
export async function watchFolders(
  folders: readonly Folder[],
  onChange: () => void,
  onError: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const { watch } = await import("chokidar");
  const roots = folders.map(({ path }) => path);
  let timer: NodeJS.Timeout | undefined;
  const changed = () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      onChange();
    }, QUIET_MS).unref();
  };
  const watcher = watch(roots, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) =>
      !roots.includes(path) && /^(?:\.(?!gitignore$|\.data$)|node_modules$|__pycache__$)/.test(basename(path)),
  });
  // "ready" covers a change made between the first indexing and the start of watching.
  watcher.on("all", changed).on("ready", changed).on("error", onError);
  const rescan = setInterval(changed, RESCAN_MS).unref();
  return async () => {
    clearInterval(rescan);
    await watcher.close();
    clearTimeout(timer);
  };
}
