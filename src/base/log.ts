import { type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on standard error, which leaves standard output to a command's results. */
export function createLog(level = "info"): Log {
  if (!process.stderr.listeners("error").includes(carryOn)) process.stderr.on("error", carryOn);
  return pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
}

/** A log on a full disk, or whose reader has gone, would otherwise end the process. The audit counts what it loses. */
function carryOn(): void {}
