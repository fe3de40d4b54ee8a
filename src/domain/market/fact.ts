import { formatMoney, formatPrice, formatShare, signed } from "../money/format.ts";
import type { Instant } from "../time.ts";
import { ENGLISH } from "../words/english.ts";

/**
 * `price` and `money` are in the fact's currency. `share` is a fraction (0.05 is 5%), and `change` one that is
 * shown with its sign. `times` is a multiple, and `points` a plain level such as RSI or VIX.
 */
export type FactUnit = "price" | "money" | "share" | "change" | "times" | "points" | "count" | "days" | "text";

/** One figure that code computed or a source reported. A figure that is unknown has no fact. */
export interface Fact {
  /** What a role cites, such as `rsi14` or `odds30.median`. */
  id: string;
  label: string;
  /** A string only when the unit is `text`. */
  value: number | string;
  unit: FactUnit;
  currency?: string;
  knownAt: Instant;
}

export type FactRow = readonly [id: string, label: string, value: number | string | null | undefined, unit: FactUnit];

/** Facts from rows, leaving out each whose value is unknown. */
export const factsOf = (knownAt: Instant, currency: string, rows: readonly FactRow[]): Fact[] =>
  rows.flatMap(([id, label, value, unit]) =>
    value === null || value === undefined || Number.isNaN(value)
      ? []
      : { id, label, value, unit, knownAt, ...((unit === "price" || unit === "money") && { currency }) },
  );

const LARGE = [
  [1e12, "tn"],
  [1e9, "bn"],
  [1e6, "m"],
] as const;

/** How a fact's figure is written wherever it is cited. */
export function formatFact({ value, unit, currency }: Pick<Fact, "value" | "unit" | "currency">): string {
  if (typeof value === "string") return value === "range_bound" ? ENGLISH["term.range_bound"] : value;
  switch (unit) {
    case "price":
      return formatPrice(value);
    case "money": {
      const large = LARGE.find(([size]) => Math.abs(value) >= size);
      return large ? `${(value / large[0]).toFixed(1)}${large[1]} ${currency}` : formatMoney(value, currency);
    }
    case "share":
      return formatShare(value);
    case "change":
      return signed(formatShare(value));
    case "times":
      return `${value.toFixed(1)}×`;
    case "points":
      return value.toFixed(Math.abs(value) < 10 ? 2 : 1);
    case "count":
    case "days":
    case "text":
      return String(value);
  }
}
