import { SidecarError } from "../base/errors.js";
import type { Limits } from "../config/sections/proxy.js";
import { MEGABYTE } from "./bodies.js";

const TICK_MS = 50;
/** A late tick means overload only if this many requests came with it; otherwise it was one large request. */
const CROWD = 128;

function overloaded(): SidecarError {
  return new SidecarError("overloaded", "The sidecar is overloaded. Try again shortly.");
}

/** Sheds load before work is spent on it: by requests in hand, by bytes in memory and by how far behind we are. */
export class Admission {
  private requests = 0;
  private bytes = 0;
  private lastTick = performance.now();
  private sinceTick = 0;
  private readonly timer = setInterval(() => {
    this.lastTick = performance.now();
    this.sinceTick = 0;
  }, TICK_MS).unref();

  constructor(private readonly limits: Limits) {}

  enter(): void {
    const behind = this.sinceTick >= CROWD && performance.now() - this.lastTick > TICK_MS + this.limits.queue_ms;
    if (behind || this.requests >= this.limits.concurrent_requests) throw overloaded();
    this.requests++;
    this.sinceTick++;
  }

  /** Large bodies are refused first, so that a few of them cannot crowd out everybody else. */
  reserve(more: number, total: number): void {
    const budget = this.limits.buffered_mb * MEGABYTE * (total > MEGABYTE ? 0.9 : 1);
    if (this.bytes + more > budget) throw overloaded();
    this.bytes += more;
  }

  leave(reserved: number): void {
    this.requests--;
    this.bytes -= reserved;
  }

  close(): void {
    clearInterval(this.timer);
  }
}
