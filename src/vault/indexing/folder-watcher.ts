import { type FSWatcher, watch } from "node:fs";
import { basename } from "node:path";

const QUIET_MS = 200;
/** Catches what file events miss, as on a network drive, and retries whatever failed. */
const RESCAN_MS = 60_000;

/** Calls `onChange` soon after files change. It watches only the folders that were listed, so never an ignored one. */
export class FolderWatcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly rescan = setInterval(() => this.changed(), RESCAN_MS).unref();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  follow(folders: ReadonlySet<string>): void {
    for (const path of this.watchers.keys()) if (!folders.has(path)) this.drop(path);
    for (const path of folders) if (!this.watchers.has(path)) this.add(path);
  }

  close(): void {
    this.follow(new Set());
    clearInterval(this.rescan);
    clearTimeout(this.timer);
  }

  private add(path: string): void {
    try {
      const watcher = watch(path, { persistent: false }, (_event, name) => {
        // An event under the folder's own name means that it was removed or moved, and its successor needs a watcher.
        if (name === basename(path)) this.drop(path);
        this.changed();
      });
      this.watchers.set(
        path,
        watcher.on("error", () => this.drop(path)),
      );
      // A file may have changed between the listing and now.
      this.changed();
    } catch {
      // The folder is gone, or the system has no watchers left. The rescan covers both.
    }
  }

  private drop(path: string): void {
    this.watchers.get(path)?.close();
    this.watchers.delete(path);
  }

  private changed(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.onChange();
    }, QUIET_MS).unref();
  }
}
