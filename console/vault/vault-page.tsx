import { LIVE_MS, useResource, type VaultStatus } from "../api.js";
import { formatCount, formatCountOf } from "../format.js";
import { Card, Empty, PageHeader, Stat } from "../ui/layout.js";
import { Loaded } from "../ui/loaded.js";
import { Notice } from "../ui/notice.js";
import { type Column, Table } from "../ui/table.js";
import { Time } from "../ui/time.js";
import { IndexedFiles } from "./indexed-files.js";

const SOURCE_COLUMNS: Column<VaultStatus["sources"][number]>[] = [
  { title: "Name", cell: ({ name }) => name },
  { title: "Folder", cell: ({ path }) => <span class="mono">{path}</span> },
  { title: "Files", kind: "number", cell: ({ files }) => formatCount(files) },

  { title: "Skipped", kind: "number", cell: ({ skipped }) => formatCount(skipped) },
];

const SKIPPED_COLUMNS: Column<VaultStatus["skipped"][number]>[] = [
  { title: "File", cell: ({ file }) => <span class="mono">{file}</span> },
  { title: "Why", cell: ({ reason }) => reason },
];

export function VaultPage() {
  const vault = useResource<VaultStatus>("vault", { refreshMs: LIVE_MS });
  return (
    <>
      <PageHeader title="Vault" hint="The code and documents that must not appear in an answer." />
      <Loaded resource={vault}>{(data) => <Contents {...data} />}</Loaded>
    </>
  );
}

function Contents(vault: VaultStatus) {
  const { sources, skipped, skippedFiles, pendingVectors } = vault;
  return (
    <>
      {vault.lastError && (
        <Notice tone="blocked" title="The index may be out of date">
          {vault.lastError}
        </Notice>
      )}
      {vault.files + vault.terms > 0 ? (
        <div class="stats">
          <Stat title="Functions" value={formatCount(vault.functions)} hint="Found even when renamed" />
          <Stat title="Passages" value={formatCount(vault.passages)} hint="Matched by wording and meaning" />
          <Stat title="Identifiers" value={formatCount(vault.identifiers)} hint="Distinctive names in the code" />
          <Stat title="Terms" value={formatCount(vault.terms)} hint="Code names that you listed" />
        </div>
      ) : (
        <div class="card">
          <Empty
            icon="vault"
            title="Nothing is protected yet"
            hint={
              sources.length > 0 ? (
                "Put code or documents in a folder below. They are indexed as soon as they are saved."
              ) : (
                <>
                  Set <code>vault</code> in <code>sidecar.yaml</code> to a folder of code or documents, and restart.
                </>
              )
            }
          />
        </div>
      )}
      {sources.length > 0 && (
        <Card
          title="Sources"
          hint={
            <>
              {formatCountOf(vault.files, "file")}, indexed <Time time={vault.indexedAt} as="ago" />.
              {pendingVectors > 0 &&
                ` Still embedding ${formatCountOf(pendingVectors, "entry", "entries")}, protected meanwhile.`}
            </>
          }
        >
          <Table label="Sources" columns={SOURCE_COLUMNS} rows={sources} />
        </Card>
      )}
      {vault.files > 0 && <IndexedFiles indexedAt={vault.indexedAt} />}
      {skippedFiles > 0 && (
        <Card
          title="Skipped files"
          hint={`These are not protected.${skipped.length < skippedFiles ? ` The first ${formatCount(skipped.length)} of ${formatCount(skippedFiles)} are listed.` : ""}`}
        >
          <Table label="Skipped files" columns={SKIPPED_COLUMNS} rows={skipped} />
        </Card>
      )}
    </>
  );
}
