import { formatCount } from "../format.js";

const LISTED = 8;

interface Item {
  readonly name: string;
  readonly note?: string;
  readonly count: number;
  readonly href: string;
}

/** `items` come largest first. */
export function Ranking({ items, empty }: { items: readonly Item[]; empty?: string }) {
  const [largest] = items;
  if (!largest) return <p class="hint">{empty}</p>;
  return (
    <ol class="ranking">
      {items.slice(0, LISTED).map(({ name, note, count, href }) => (
        <li key={`${note} ${name}`}>
          <a href={href} style={{ "--share": `${(100 * count) / largest.count}%` }}>
            <span class="ranking-name">{name}</span>
            <span class="hint">{note}</span>
            <span class="ranking-count">{formatCount(count)}</span>
          </a>
        </li>
      ))}
    </ol>
  );
}
