import { signal } from "@preact/signals";
import { offeredToken } from "./session.ts";

export interface Route {
  section: string;
  id: string | undefined;
  query: URLSearchParams;
}

function read(): Route {
  const token = /^#token=([\w-]*)/.exec(location.hash)?.[1];
  if (token !== undefined) {
    history.replaceState(null, "", `${location.pathname}#/cases`);
    offeredToken.value = token;
  }
  const [path = "", query] = location.hash.slice(2).split("?");
  const [section, id] = path.split("/");
  return { section: section || "cases", id: id || undefined, query: new URLSearchParams(query) };
}

export const route = signal(read());
addEventListener("hashchange", () => (route.value = read()));

export function go(path: string): void {
  location.hash = path;
}
