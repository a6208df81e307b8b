import { type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on standard error, which leaves standard output to a command's results. */
export function createLog(level = "info"): Log {
  return pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
}
