import { formatCount, formatScore } from "../format.js";
import { TextBox } from "../ui/code-block.js";
import { KINDS } from "../words.js";
import { type Evidence, piecesOf } from "./evidence.js";

const MOST_HIGHLIGHTS = 1_000;
const MOST_LABELS = 12;

function describe({ name, score, method, tone }: Evidence): string {
  return [name, formatScore(score), method && `by ${method}`, tone === "near" && "too low to count"]
    .filter(Boolean)
    .join(" · ");
}

/** Characters that draw nothing, or that reorder their neighbours, would hide the very thing that was found. */
function revealed(text: string) {
  return text
    .split(/(\p{Cf}+)/u)
    .map((part, index) =>
      index % 2 === 0 ? part : <span class="invisible">{formatCount([...part].length)} invisible</span>,
    );
}

export function Highlighted({ title, text, evidence }: { title: string; text: string; evidence: readonly Evidence[] }) {
  if (evidence.length === 0) return null;
  const labels = [...new Map(evidence.map((one) => [describe(one), one]))];
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      <TextBox label={title}>
        {piecesOf(text, evidence.slice(0, MOST_HIGHLIGHTS)).map(({ text, evidence }) =>
          evidence ? (
            <mark class={evidence.tone} title={`${KINDS[evidence.kind].label}: ${describe(evidence)}`}>
              {revealed(text)}
            </mark>
          ) : (
            revealed(text)
          ),
        )}
      </TextBox>
      <ul class="row wrap evidence">
        {labels.slice(0, MOST_LABELS).map(([label, { tone }]) => (
          <li key={label} class={`badge ${tone}`}>
            {label}
          </li>
        ))}
        {labels.length > MOST_LABELS && <li class="hint">and {labels.length - MOST_LABELS} more</li>}
      </ul>
      {evidence.length > MOST_HIGHLIGHTS && (
        <p class="hint">
          Only {formatCount(MOST_HIGHLIGHTS)} of {formatCount(evidence.length)} findings are highlighted.
        </p>
      )}
    </div>
  );
}
