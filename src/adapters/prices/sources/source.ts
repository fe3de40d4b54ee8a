import type { Dividend, PriceHistory, PriceNote, Split } from "../../../domain/market/bars.ts";
import type { Currency } from "../../../domain/money/currency.ts";
import type { Day } from "../../../domain/time.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import type { Service } from "../../web/service.ts";

type Figure = number | null;

/** `day` is a day number. */
export type Row = [day: number, open: Figure, high: Figure, low: Figure, close: number, volume: Figure];

/** One source's prices for one symbol, as it gave them. Plain JSON, since it is also what the cache keeps. */
export interface Series {
  name?: string | null;
  /** What the rows are quoted in, which may be a minor unit such as `GBp`. */
  unit: string;
  timeZone: string;
  /** Oldest first, one a day. */
  rows: Row[];
  splits?: Split[];
  /** In major units: the series' own, unless one names its currency. */
  dividends?: (Dividend & { currency?: Currency })[];
  notes?: (PriceNote & { day: Day })[];
}

/** A place to get daily prices from. To add one, write this and put it in `PRICE_SOURCES`. */
export interface PriceSource {
  service: Service;
  basis: "as-traded" | "split-adjusted";
  /** Whether its last bar follows a session in progress. One that does not is asked far less often. */
  isLive: boolean;
  /** What `doctor` asks it for. */
  sample: string;
  covers(symbol: string): boolean;
  /** What it lacks before it can be used, such as a key. */
  lacks?(): Text | false | Promise<Text | false>;
  /** The bars from `since` on, or all of them, with the events of those days. Null for a symbol that it does not list. */
  download(symbol: string, since: Day | null): Promise<Series | null>;
  /** A last look at what is about to be served, for faults that are this source's own. It may throw. */
  vet?(history: PriceHistory): PriceHistory;
}

/** Where a whole history starts. */
export const FIRST_DAY: Day = "1990-01-01";

/** The rows that have a close, oldest first. Of two for one day, the later is the newer. */
export const inOrder = (rows: Row[]): Row[] =>
  [...new Map(rows.filter((row) => row[4] > 0).map((row) => [row[0], row])).values()].sort((a, b) => a[0] - b[0]);
