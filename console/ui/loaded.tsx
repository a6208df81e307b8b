import type { ComponentChildren } from "preact";
import type { Resource } from "../api.js";
import { Notice } from "./notice.js";

/** Shows a resource's data, or that it is loading, or why it failed. */
export function Loaded<Data>(props: { resource: Resource<Data>; children(data: Data): ComponentChildren }) {
  const { data, error, pending, reload } = props.resource;
  return (
    <>
      {error && (
        <Notice tone="blocked" title={data === undefined ? "This could not be loaded" : "This may be out of date"}>
          {error.message}{" "}
          <button type="button" class="link" onClick={reload}>
            Try again
          </button>
        </Notice>
      )}
      {data !== undefined && props.children(data)}
      {pending && (
        <p class={data === undefined ? "loading" : "progress"} aria-busy="true">
          {data === undefined && "Loading…"}
        </p>
      )}
    </>
  );
}
