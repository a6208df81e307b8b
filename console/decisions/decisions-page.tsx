import { useMemo, useState } from "preact/hooks";
import { type DecisionEvent, type DecisionPage, useResource, withQuery } from "../api.js";
import { formatMs } from "../format.js";
import { linkHere, linkTo } from "../route.js";
import { Empty, PageHeader, type PageProps } from "../ui/layout.js";
import { Loaded } from "../ui/loaded.js";
import { Pager } from "../ui/pager.js";
import { type Column, Table } from "../ui/table.js";
import { Time } from "../ui/time.js";
import { isRange, KINDS, RANGES, ruleName } from "../words.js";
import { DecisionBadges } from "./decision-badges.js";
import { Filters } from "./filters.js";

const RULES_IN_A_ROW = 3;

const COLUMNS: Column<DecisionEvent>[] = [
  {
    title: "Time",
    cell: ({ id, time }) => (
      <a class="row-link" href={linkHere({ decision: id })}>
        <Time time={time} as="second" />
      </a>
    ),
  },
  { title: "Action", cell: (decision) => <DecisionBadges {...decision} /> },
  { title: "App", cell: ({ app }) => app },
  { title: "Rules", cell: (decision) => <Rules {...decision} /> },
  { title: "Policy", cell: ({ policy }) => policy },
  { title: "Time added", kind: "number", cell: ({ timings }) => formatMs(timings.inbound + timings.outbound) },
];

export function DecisionsPage({ query }: PageProps) {
  const { app, action, rule, period, cursor } = query;
  const [refreshedAt, setRefreshedAt] = useState(Date.now);
  const since = useMemo(
    () => isRange(period) && new Date(Date.now() - RANGES[period].hours * 3_600_000).toISOString(),
    [period, refreshedAt],
  );
  const filter = { app, action, rule, from: since || query.from, to: query.to };
  const page = useResource<DecisionPage>(withQuery("decisions", { ...filter, cursor }));
  const isFiltered = Object.values(filter).some(Boolean);

  function refresh() {
    setRefreshedAt(Date.now());
    page.reload();
  }

  return (
    <>
      <PageHeader title="Decisions" hint="One record for each request. Prompts and answers are never stored.">
        <button type="button" class="button" onClick={refresh}>
          Refresh
        </button>
        {["CSV", "JSONL"].map((format) => (
          <a
            key={format}
            class="button"
            download
            href={withQuery("api/decisions/export", { ...filter, format: format.toLowerCase() })}
          >
            Export {format}
          </a>
        ))}
      </PageHeader>
      <Filters query={query} isFiltered={isFiltered} />
      <div class="card stack decisions">
        <Loaded resource={page}>
          {({ decisions, next }) => (
            <>
              {decisions.length > 0 ? (
                <Table label="Decisions" columns={COLUMNS} rows={decisions} keyOf={({ id }) => id} />
              ) : (
                <NoDecisions isFiltered={isFiltered} />
              )}
              <Pager name="cursor" next={next} />
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}

function Rules({ findings, error }: DecisionEvent) {
  const distinct = [...new Map(findings.map((finding) => [finding.rule, finding])).values()];
  if (distinct.length === 0 && !error) return null;
  return (
    <span class="row wrap">
      {error && <code>{error}</code>}
      {distinct.slice(0, RULES_IN_A_ROW).map((finding) => (
        <code key={finding.rule} title={KINDS[finding.kind].label}>
          {ruleName(finding)}
        </code>
      ))}
      {distinct.length > RULES_IN_A_ROW && <span class="hint">and {distinct.length - RULES_IN_A_ROW} more</span>}
    </span>
  );
}

function NoDecisions({ isFiltered }: { isFiltered: boolean }) {
  return isFiltered ? (
    <Empty icon="decisions" title="No decisions match these filters" hint="Try a longer period, or fewer filters.">
      <a class="button" href={linkTo("decisions")}>
        Show all decisions
      </a>
    </Empty>
  ) : (
    <Empty
      icon="decisions"
      title="No decisions yet"
      hint="Each request that an app sends through the sidecar is listed here, with what was found and what was done."
    />
  );
}
