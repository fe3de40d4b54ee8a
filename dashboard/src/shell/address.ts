import { useSyncExternalStore } from "react";

/** A filter that is empty or missing is left out of the address. */
type Filters = Record<string, string | null | undefined>;

/** `#/history/ACME?kind=trade` is the `path` ["history", "ACME"], with one of the `filters`. */
export interface Address {
  path: string[];
  filters: Record<string, string>;
}

/** A path is read as a query is, which forgives a stray `%` where `decodeURIComponent` throws. */
const decoded = (word: string): string => new URLSearchParams(`word=${word}`).get("word") ?? "";

function read(hash: string): Address {
  const [, path = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { path: path.split("/").map(decoded), filters: Object.fromEntries(new URLSearchParams(query)) };
}

/** "?kind=trade", for the address and for the server alike. */
export function queryOf(filters: Filters): string {
  const query = String(
    new URLSearchParams(Object.entries(filters).flatMap(([name, value]) => (value ? [[name, value]] : []))),
  );
  return query && `?${query}`;
}

export const linkTo = (path: string[], filters: Filters = {}): string =>
  `#/${path.map(encodeURIComponent).join("/")}${queryOf(filters)}`;

/** `popstate` comes before the browser puts the scroll back, so the page is there to be scrolled. */
function onChange(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export const useAddress = (): Address => read(useSyncExternalStore(onChange, () => location.hash));

/** Back undoes a step. Typing and zooming `amend` the present one, so that Back does not replay them. */
export function go(link: string, how: "step" | "amend" = "step"): void {
  if (how === "step") history.pushState(null, "", link);
  else history.replaceState(history.state, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function setFilters(change: Filters, how?: "step" | "amend"): void {
  const { path, filters } = read(location.hash);
  go(linkTo(path, { ...filters, ...change }), how);
}

/** One of `options`, kept in the address. Anything else there reads as the `usual` one. */
export function useChoice<Value extends string | number>(
  name: string,
  options: readonly Value[],
  usual: Value,
): [Value, (value: Value) => void] {
  const asked = useAddress().filters[name];
  const choose = (value: Value): void => setFilters({ [name]: value === usual ? null : String(value) });
  return [options.find((option) => String(option) === asked) ?? usual, choose];
}

/** How long a list is, kept in the address, and a way to make it longer. */
export function useLength(first: number, most: number): [length: number, lengthen: (() => void) | null] {
  const length = Math.min(Math.max(Number.parseInt(useAddress().filters.limit ?? "", 10) || 0, first), most);
  return [length, length < most ? () => setFilters({ limit: String(Math.min(4 * length, most)) }, "amend") : null];
}
