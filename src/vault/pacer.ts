import { setImmediate } from "node:timers/promises";

const TURN_MS = 4;

/** Awaited often during long work, it gives the event loop a turn every few milliseconds. */
export function createPacer(): () => Promise<void> | undefined {
  let turnStarted = performance.now();
  return () =>
    performance.now() - turnStarted < TURN_MS
      ? undefined
      : setImmediate().then(() => {
          turnStarted = performance.now();
        });
}
