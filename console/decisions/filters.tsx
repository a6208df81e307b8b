import { useEffect, useRef } from "preact/hooks";
import { type Overview, useResource } from "../api.js";
import { changeQuery, linkTo, type Query } from "../route.js";
import { Select } from "../ui/select.js";
import { ACTIONS, KINDS, RANGES, ruleName } from "../words.js";

const BETWEEN = "between";

export function Filters({ query, isFiltered }: { query: Query; isFiltered: boolean }) {
  const { apps = [], rules = [] } = useResource<Overview>("overview?range=30d").data ?? {};
  const change = (changes: Query) => changeQuery({ ...changes, cursor: null });
  const period = query.period ?? (query.from || query.to ? BETWEEN : "");
  const ruleOptions = new Map(rules.map((entry) => [entry.rule, `${KINDS[entry.kind].label}: ${ruleName(entry)}`]));
  const labelled = (choices: Record<string, { label: string }>) =>
    Object.entries(choices).map(([name, { label }]) => [name, label] as const);
  return (
    <search class="search">
      <div class="filters">
        <Select
          label="App"
          value={query.app}
          options={[["", "Any app"], ...apps.map(({ app }) => [app, app] as const).sort()]}
          onChange={(app) => change({ app })}
        />
        <Select
          label="Action"
          value={query.action}
          options={[["", "Any action"], ...labelled(ACTIONS)]}
          onChange={(action) => change({ action })}
        />
        <Select
          label="Rule"
          value={query.rule}
          options={[["", "Any rule"], ...[...ruleOptions].sort(([, left], [, right]) => left.localeCompare(right))]}
          onChange={(rule) => change({ rule })}
        />
        <Select
          label="Time"
          value={period}
          options={[["", "Any time"], ...labelled(RANGES), [BETWEEN, "Between…"]]}
          onChange={(chosen) => change({ period: chosen, from: null, to: null })}
        />
        {period === BETWEEN && (
          <>
            <TimeField label="From" time={query.from} onChange={(from) => change({ period, from })} />
            <TimeField label="Until" time={query.to} onChange={(to) => change({ period, to })} />
          </>
        )}
        {isFiltered && (
          <a class="button quiet" href={linkTo("decisions")}>
            Clear filters
          </a>
        )}
      </div>
      <Lookup />
    </search>
  );
}

/** The field is in local time, and the address in UTC, so that a link means the same everywhere. */
function TimeField(props: { label: string; time: Query[string]; onChange(time: string | null): void }) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // Setting the value while it is being typed would wipe the half that is there.
    if (!field.current || field.current === document.activeElement) return;
    const time = new Date(props.time ?? Number.NaN);
    field.current.value = new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? "";
  }, [props.time]);
  return (
    <label class="field">
      {props.label}
      <input
        ref={field}
        type="datetime-local"
        min="2000-01-01T00:00"
        max="9999-01-01T00:00"
        onChange={({ currentTarget }) =>
          currentTarget.validity.valid && props.onChange(new Date(currentTarget.value).toJSON())
        }
      />
    </label>
  );
}

function Lookup() {
  function submit(event: Event & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    changeQuery({ decision: String(new FormData(event.currentTarget).get("request")).trim() });
  }
  return (
    <form class="lookup" onSubmit={submit}>
      <label class="field">
        Request id
        <input name="request" required placeholder="x-sidecar-request-id" spellcheck={false} autocomplete="off" />
      </label>
      <button type="submit" class="button">
        Look up
      </button>
    </form>
  );
}
