import { groupsOf } from "../groups.ts";
import type { Instant } from "../time.ts";
import type { Quote } from "./bars.ts";
import { isPinned } from "./calendar.ts";

/** Which symbols' prices came from one source. */
export interface SourceUse {
  source: string;
  symbols: string[];
}

/** The most used first. A price that the owner recorded has no source. */
export const sourcesOf = (priced: readonly Pick<Quote, "symbol" | "source">[]): SourceUse[] =>
  groupsOf(priced, ({ source }) => source ?? null)
    .map(([source, alike]) => ({ source, symbols: [...new Set(alike.map(({ symbol }) => symbol))].sort() }))
    .sort((a, b) => b.symbols.length - a.symbols.length);

const LIVE_MS = 10 * 60_000;

/** Whether a price could be traded at now, which yesterday's close from a stand-in source, or an old cache, could not. */
export const isTradableAt = ({ at }: { at?: Instant | null }, now: Instant): boolean =>
  !at || isPinned(now) || Date.parse(now) - Date.parse(at) <= LIVE_MS;
