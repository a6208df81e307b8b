import { setFlagsFromString } from "node:v8";

/** For a process that is all ours. The library leaves its host's heap alone. */
export function tuneHeapForServing(): void {
  // Once V8 guesses that some part of a request lives long, that part keeps the rest alive: six times the old garbage.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // By default the heap grows to four times what is live before it is collected.
  setFlagsFromString("--heap-growing-percent=35");
}
