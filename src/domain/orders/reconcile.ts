import type { Books } from "../ledger/books.ts";
import type { BookFact } from "../ledger/entries.ts";
import { isOpen, lastClosedSession } from "../market/calendar.ts";
import { toCents } from "../money/currency.ts";
import { type Decimal, dec, sum, ZERO } from "../money/decimal.ts";
import { formatMoney } from "../money/format.ts";
import type { Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase, sentences } from "../words/phrase.ts";
import type { OrderReport } from "./activity.ts";
import { fillTimes, lacksFills } from "./activity.ts";
import type { Balances } from "./balances.ts";
import { isLive, type Order, unfilled } from "./order.ts";
import { SMALL_CHANGE } from "./reconcile-cash.ts";
import { shareAdjustments, splitBetween } from "./reconcile-shares.ts";

/** The books beside the broker's word, with every fill that it lists already booked. */
export interface Comparison {
  books: Books;
  statement: Balances;
  reports: OrderReport[];
  /** Our live orders that the list does not show yet. They may have filled all the same. */
  unlisted?: Order[];
  /** Symbols with an action just booked from its rows, which the broker's holdings may not show yet. */
  acted?: string[];
}

export interface Reconciliation {
  adjustments: BookFact[];
  /** Symbols whose count is not yet agreed, and for which nothing may be sent. */
  disputed: string[];
  problems: Text[];
}

/** A broker's orders, holdings and cash come from different systems, and may disagree this long after a fill. */
const CATCHING_UP_MS = 120_000;

const heldAt = ({ holdings }: Balances, symbol: string): Balances["holdings"][number] | undefined =>
  holdings.find((held) => held.symbol === symbol);

export function differingSymbols({ books, statement }: Comparison): string[] {
  const symbols = new Set([...Object.keys(books.positions), ...statement.holdings.map(({ symbol }) => symbol)]);
  return [...symbols].filter((symbol) => books.positions[symbol]?.quantity !== heldAt(statement, symbol)?.quantity);
}

/** The broker's cash less the books'. Cash that is only set aside for working buys has not left. */
export function cashGap({ books, statement, reports }: Comparison): Decimal {
  const gap = toCents(dec(statement.cash).minus(books.cash.USD ?? 0), "USD");
  if (gap.isZero()) return ZERO;
  const buys = reports.filter((report) => report.side === "buy" && isLive(report));
  const setAside = sum(buys.map((buy) => unfilled(buy).times(buy.limit ?? 0)));
  return toCents(setAside, "USD").plus(gap).isZero() ? ZERO : gap;
}

const justFilled = (report: OrderReport, now: Instant): boolean =>
  (lacksFills(report) && !report.total) ||
  fillTimes(report).some((at) => Date.parse(now) - Date.parse(at) < CATCHING_UP_MS);

/** The orders that must stay in view: those that work, and those whose fill the broker may still be catching up on. */
export const stillMatter = (reports: OrderReport[], now: Instant): OrderReport[] =>
  reports.filter((report) => isLive(report) || justFilled(report, now));

/** Whether a fill that one of the broker's systems has yet to show could be the whole difference. */
function mayBeAFill({ books, statement, reports, unlisted = [] }: Comparison, symbol: string, now: Instant): boolean {
  const [position, held] = [books.positions[symbol], heldAt(statement, symbol)];
  if (position && splitBetween(position, held)) return false;
  const gap = dec(held?.quantity ?? 0).minus(position?.quantity ?? 0);
  const own = reports.filter((report) => report.symbol === symbol);
  const side = gap.isPositive() ? "buy" : "sell";
  const working = [...own, ...unlisted].filter(
    (order) => order.symbol === symbol && order.side === side && isLive(order),
  );
  return own.some((report) => justFilled(report, now)) || sum(working.map(unfilled)).greaterThanOrEqualTo(gap.abs());
}

/** What to book so that the books equal the broker's. What a late fill could explain is waited for, never guessed. */
export function reconcile(
  compared: Comparison,
  explainCash: (gap: Decimal) => BookFact[],
  now: Instant,
): Reconciliation {
  const { books, statement, reports, unlisted = [], acted = [] } = compared;
  const result: Reconciliation = { adjustments: [], disputed: [], problems: [] };
  let fillPending = false;
  for (const symbol of differingSymbols(compared)) {
    const [position, held] = [books.positions[symbol], heldAt(statement, symbol)];
    const isWholeShares = dec(held?.quantity ?? 0)
      .minus(position?.quantity ?? 0)
      .abs()
      .greaterThanOrEqualTo(1);
    const pending = (isWholeShares && acted.includes(symbol)) || mayBeAFill(compared, symbol, now);
    const adjustments = pending ? null : shareAdjustments(position, held);
    fillPending ||= pending;
    result.adjustments.push(...(adjustments ?? []));
    if (adjustments) continue;
    const figures = { symbol, held: held?.quantity ?? "0", booked: position?.quantity ?? "0" };
    result.disputed.push(symbol);
    result.problems.push(
      sentences(
        phrase(pending ? "reconcile.fillPending" : "reconcile.noCost", figures),
        dec(figures.held).greaterThan(figures.booked) && phrase("reconcile.extraBare"),
      ),
    );
  }
  const gap = cashGap(compared);
  // A new order's fill can reach the broker's cash before either its list or its holdings.
  const isNew = (order: Order | OrderReport): boolean =>
    isLive(order) && Math.abs(Date.parse(now) - Date.parse(order.createdAt)) < CATCHING_UP_MS && order.type !== "stop";
  const unsteady =
    fillPending || reports.some((report) => justFilled(report, now)) || [...reports, ...unlisted].some(isNew);
  if (!unsteady) result.adjustments.push(...explainCash(gap));
  else if (gap.abs().greaterThanOrEqualTo(SMALL_CHANGE))
    result.problems.push(
      phrase("reconcile.cash", { held: formatMoney(statement.cash), booked: formatMoney(books.cash.USD ?? 0) }),
    );
  return result;
}

/** A broker books a split overnight, and until the open its shares would be valued at the old price. */
export function splitsAheadOfPrices({ positions }: Books, now: Instant): Text[] {
  return Object.values(positions).flatMap(({ symbol, splits }) => {
    const at = splits.at(-1)?.at;
    return at && !isOpen(now) && at > lastClosedSession(now, "us").close
      ? phrase("reconcile.splitOvernight", { symbol })
      : [];
  });
}
