import { formatAgo, formatTime, type TimeStyle } from "../format.js";

export function Time({ time, as }: { time: string; as: TimeStyle | "ago" }) {
  return (
    <time dateTime={time} title={formatTime(time, "full")}>
      {as === "ago" ? formatAgo(time) : formatTime(time, as)}
    </time>
  );
}
