import { setFlagsFromString } from "node:v8";

/** For a process that is all ours. The library leaves its host alone. */
export function tuneEngineForServing(): void {
  // Once V8 guesses that some part of a request lives long, that part keeps the rest alive: six times the old garbage.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // By default the heap grows to four times what is live before it is collected.
  setFlagsFromString("--heap-growing-percent=35");
  // V8 has more than four layouts of string, and a scanner that has met them all would read each by a slow path.
  setFlagsFromString("--max-valid-polymorphic-map-count=16");
}
