import { shortId } from "../format.js";
import { linkHere } from "../route.js";

export function RequestLink({ id }: { id: string }) {
  return (
    <a class="mono" href={linkHere({ decision: id })} title={id}>
      {shortId(id)}
    </a>
  );
}
