import { type CalendarName, valueAt } from "../market/bars.ts";
import { memoized } from "../memoized.ts";
import type { Currency } from "../money/currency.ts";
import { type DecimalText, dec } from "../money/decimal.ts";
import type { Caps, Target } from "../settings/rules.ts";
import { nextPeriodStart, type Period, sessionBefore } from "../strategy/periods.ts";
import type { Backdrop } from "./backdrop.ts";
import { type Market, rangeOf } from "./market.ts";

/** Money that comes or goes at each period's last close. */
export interface Flow {
  amount: DecimalText;
  every: Period;
}

/** What a backtest assumes. */
export interface Terms {
  currency: Currency;
  calendar: CalendarName;
  cash: DecimalText;
  slippageBps: number;
  /** For each order. */
  commission: DecimalText;
  /** Null skips the whole rulebook. */
  caps: Caps | null;
  targets: Target[];
  /** The plan's part of equity. */
  share: DecimalText;
  minOrder: DecimalText;
  deposit: Flow | null;
  withdraw: Flow | null;
  backdrop: Backdrop | null;
}

/** A market on a stage's own days. Without a bar, `open` is NaN and `close` is the one before. */
export interface Track {
  open: Float64Array;
  close: Float64Array;
  /** The days on which it paid, in order. */
  paid: { at: number; amount: number }[];
}

/** The markets over one period, with what every try of a sweep would otherwise work out again. */
export interface Stage {
  markets: Market[];
  days: Int32Array;
  terms: Terms;
  /** What comes in at each close, less what is to go out. */
  flows: Float64Array;
  /** 1 at each period's last close. */
  endsOf(period: Period): Uint8Array;
  trackOf(market: Market): Track;
}

/** Where a period's last session has no bar, the close before it stands in. */
export function periodEnds(days: Int32Array, period: Period, calendar: CalendarName): Uint8Array {
  const ends = new Uint8Array(days.length);
  if (period === "day") return ends.fill(1);
  for (let at = 0, next = valueAt(days, 0); next <= valueAt(days, days.length - 1); ) {
    next = nextPeriodStart(period, next);
    const session = sessionBefore(next, calendar);
    while (valueAt(days, at + 1) <= session) at++;
    const day = valueAt(days, at);
    if (day === session || (day < session && at < days.length - 1)) ends[at] = 1;
  }
  return ends;
}

function trackOn(market: Market, days: Int32Array): Track {
  const { bars, dividends } = market;
  const [start, end] = rangeOf(market, days);
  const isWhole = end - start === days.length;
  const open = isWhole ? bars.open.subarray(start, end) : new Float64Array(days.length).fill(Number.NaN);
  const close = isWhole ? bars.close.subarray(start, end) : new Float64Array(days.length);
  const paid: Track["paid"] = [];
  let amount = 0;
  for (let at = 0, next = start; at < days.length; at++) {
    for (; valueAt(bars.days, next) <= valueAt(days, at); next++) amount += dividends?.[next] ?? 0;
    if (amount > 0) paid.push({ at, amount });
    amount = 0;
    if (isWhole) continue;
    close[at] = valueAt(bars.close, next - 1);
    if (bars.days[next - 1] === days[at]) open[at] = valueAt(bars.open, next - 1);
  }
  return { open, close, paid };
}

export function stageOf(markets: Market[], days: Int32Array, terms: Terms): Stage {
  const endsOf = memoized((period: Period) => periodEnds(days, period, terms.calendar));
  const due = (flow: Flow | null, at: number): DecimalText => (flow && endsOf(flow.every)[at] ? flow.amount : "0");
  const flows = new Float64Array(days.length);
  for (let at = 0; (terms.deposit || terms.withdraw) && at < days.length; at++) {
    const [coming, going] = [due(terms.deposit, at), due(terms.withdraw, at)];
    if (coming !== going) flows[at] = dec(coming).minus(going).toNumber();
  }
  return { markets, days, terms, flows, endsOf, trackOf: memoized((market: Market) => trackOn(market, days)) };
}
