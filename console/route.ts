import { useLayoutEffect, useState } from "preact/hooks";
import { withQuery } from "./api.js";

export type Query = Record<string, string | null | undefined>;

/** The page and its filters live in the address, so every view can be bookmarked and Back works. */
export function currentRoute(): { page: string; query: Query } {
  const [, page = "", search] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page, query: Object.fromEntries(new URLSearchParams(search)) };
}

export function useRoute(): ReturnType<typeof currentRoute> {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

export function linkTo(page: string, query: Query = {}): string {
  return withQuery(`#/${page}`, query);
}

/** This page, with some of its query changed. */
export function linkHere(changes: Query): string {
  const { page, query } = currentRoute();
  return linkTo(page, { ...query, ...changes });
}

export function changeQuery(changes: Query): void {
  location.hash = linkHere(changes);
}
