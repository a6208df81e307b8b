import { useState } from "preact/hooks";
import { useResource, type VaultFiles, withQuery } from "../api.js";
import { formatCount } from "../format.js";
import { Card } from "../ui/layout.js";
import { Loaded } from "../ui/loaded.js";
import { type Column, Table } from "../ui/table.js";

const COLUMNS: Column<VaultFiles["files"][number]>[] = [
  { title: "File", cell: ({ file }) => <span class="mono">{file}</span> },
  { title: "Entries", kind: "number", cell: ({ entries }) => formatCount(entries) },
];

export function IndexedFiles({ indexedAt }: { indexedAt: string }) {
  const [search, setSearch] = useState("");
  const found = useResource<VaultFiles>(withQuery("vault/files", { search }), { revision: indexedAt });
  return (
    <Card
      title="Indexed files"
      hint="An entry is a function, a passage or a term."
      actions={
        <input
          type="search"
          aria-label="Find a file"
          placeholder="Find a file"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      }
    >
      <Loaded resource={found}>
        {({ count, files }) => (
          <>
            {count > 0 ? (
              <Table label="Indexed files" columns={COLUMNS} rows={files} />
            ) : (
              <p>No indexed file has that in its name.</p>
            )}
            {count > files.length && (
              <p class="hint">
                The first {files.length} of {formatCount(count)}. Search to find the others.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
