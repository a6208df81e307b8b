import { currentRoute, linkHere } from "../route.js";

/** Steps through a list that is newest first. `name` is the query parameter that holds the position. */
export function Pager({ name, next }: { name: string; next: string | null | undefined }) {
  const isFirst = !currentRoute().query[name];
  if (isFirst && !next) return null;
  const showTop = ({ currentTarget }: { currentTarget: Element }) =>
    currentTarget.closest(".card")?.scrollIntoView({ block: "start" });
  return (
    <div class="row pager">
      {!isFirst && (
        <a class="button" href={linkHere({ [name]: null })} onClick={showTop}>
          Newest
        </a>
      )}
      {next && (
        <a class="button" href={linkHere({ [name]: next })} onClick={showTop}>
          Older
        </a>
      )}
    </div>
  );
}
