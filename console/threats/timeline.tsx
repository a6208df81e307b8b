import type { Alert, AlertMatch } from "../api.js";
import { formatTime } from "../format.js";
import type { BadgeProps } from "../ui/badge.js";

export const MATCH_KINDS: Record<AlertMatch["kind"], BadgeProps> = {
  history: { label: "Not yet known", tone: "changed" },
  live: { label: "Recognised", tone: "info" },
};

const MARKS = {
  block: { label: "Attack blocked", tone: "blocked" },
  history: { label: "Similar request, before the attack was known", tone: "changed" },
  live: { label: "Similar request, recognised on arrival", tone: "info" },
};

/** One lane for each service that blocked the attack, and for each of our apps that got something like it. */
export function Timeline({ fingerprints, matches }: Alert) {
  const events = [
    ...fingerprints.flatMap(({ service, origin, count, createdAt, lastSeenAt }) =>
      (count > 1 ? [createdAt, lastSeenAt] : [createdAt]).map((time) => ({
        lane: service,
        role: origin === "own" ? "this service" : "peer",
        mark: "block" as const,
        time: Date.parse(time),
      })),
    ),
    ...matches.map(({ app, kind, time }) => ({ lane: app, role: "app", mark: kind, time: Date.parse(time) })),
  ];
  if (events.length === 0) return null;
  const times = events.map(({ time }) => time);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const lanes = new Map(events.map(({ lane, role }) => [`${role} ${lane}`, { lane, role }]));
  const marks = Object.entries(MARKS).filter(([name]) => events.some(({ mark }) => mark === name));

  return (
    <figure class="timeline" aria-label="Timeline">
      {[...lanes].map(([key, { lane, role }]) => (
        <div key={key} class="lane">
          <span>
            <bdi>{lane}</bdi> <span class="hint">{role}</span>
          </span>
          <div class="track">
            {events
              .filter((event) => event.lane === lane && event.role === role)
              .map(({ mark, time }) => (
                <span
                  class={`mark ${mark} ${MARKS[mark].tone}`}
                  title={`${MARKS[mark].label}: ${formatTime(time, "second")}`}
                  style={{ left: `${last > first ? (100 * (time - first)) / (last - first) : 0}%` }}
                />
              ))}
          </div>
        </div>
      ))}
      <div class="lane">
        <div class="axis hint">
          <span>{formatTime(first, "second")}</span>
          <span>{formatTime(last, "second")}</span>
        </div>
      </div>
      <figcaption class="legend">
        {marks.map(([name, { label, tone }]) => (
          <span key={name}>
            <span class={`mark ${name} ${tone}`} />
            {label}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
