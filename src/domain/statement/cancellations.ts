import { cashChanges } from "../ledger/cash-changes.ts";
import { type BookEntry, type BookFact, dayOfEntry } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import { type Decimal, dec, ZERO } from "../money/decimal.ts";
import type { Day } from "../time.ts";
import { daysApart } from "./scene.ts";
import type { StatedFact, StatementRow } from "./statement.ts";

type StatedTrade = Extract<StatedFact, { type: "trade" }>;

/** A trade that was cancelled: a new row, or entries that the books have. */
export type Original = StatementRow | BookEntry[];

/** How far back a row that only its sign marks may reach, and how long after a cancellation its rebooking may come. */
const [SIGN_DAYS, REBOOKED_DAYS] = [31, 7];

const tradeIn = (facts: readonly (StatedFact | BookFact)[]): StatedTrade | undefined =>
  facts.find((fact): fact is StatedTrade => fact.type === "trade");

/** What facts do to cash, by currency. */
export function cashTotals(
  facts: Iterable<StatedFact | BookFact>,
  totals = new Map<Currency, Decimal>(),
  sign = 1,
): Map<Currency, Decimal> {
  // Cash does not depend on an entry's source.
  for (const fact of facts)
    for (const [currency, change] of cashChanges(fact as BookFact))
      totals.set(currency, (sign < 0 ? change.negated() : change).plus(totals.get(currency) ?? ZERO));
  return totals;
}

const isSameTrade = (one: StatedTrade, other: StatedTrade | undefined): boolean =>
  one.symbol === other?.symbol &&
  one.side === other.side &&
  one.quantity === other.quantity &&
  (one.amount === other.amount || dec(one.price).toFixed(2) === dec(other.price).toFixed(2));

/**
 * What is left to book once the original is gone. A broker may keep the commission: that belongs to the trade that is
 * booked in its place, and else is a fee.
 */
function leftOver(
  cancel: StatementRow,
  original: readonly (StatedFact | BookFact)[],
  rebooked?: StatedTrade,
): StatedFact[] {
  return [...cashTotals(cancel.facts, cashTotals(original), -1)].flatMap(([currency, cash]): StatedFact[] => {
    if (cash.isZero()) return [];
    const fee = rebooked?.currency === currency ? dec(rebooked.fee).minus(cash) : null;
    if (rebooked && fee && !fee.isNegative()) {
      rebooked.fee = fee.toString();
      return [];
    }
    return cash.isNegative()
      ? [{ type: "fee", amount: cash.negated().toString(), currency, rate: null }]
      : [{ type: "income", kind: "other", amount: cash.toString(), withholding: "0", currency, rate: null }];
  });
}

/**
 * Finds the trade that each new cancellation takes back, and leaves in the cancellation's facts only the cash that
 * still moves. `fresh` gains any row that books a cancelled trade again under the id that the first booking has.
 */
export function matchCancellations(
  rows: StatementRow[],
  fresh: Set<StatementRow>,
  booked: readonly BookEntry[],
): Map<StatementRow, Original> {
  const originals = new Map<StatementRow, Original>();
  const taken = new Set<StatementRow | BookEntry>();
  for (const [index, cancel] of rows.entries()) {
    const trade = cancel.cancels && fresh.has(cancel) && tradeIn(cancel.facts);
    if (!trade) continue;
    const reach = cancel.cancels?.otherwise ? SIGN_DAYS : Number.POSITIVE_INFINITY;
    const inReach = (day: Day): boolean => day <= cancel.day && daysApart(day, cancel.day) <= reach;
    const isOpen = (row: StatementRow): boolean => fresh.has(row) && !row.cancels && !taken.has(row);
    const fits = (row: StatementRow): boolean =>
      isOpen(row) && isSameTrade(trade, tradeIn(row.facts)) && inReach(row.day);
    const row = rows.findLast((each, at) => at < index && fits(each));
    const entry = booked.findLast(
      (each) => each.type === "trade" && !taken.has(each) && isSameTrade(trade, each) && inReach(dayOfEntry(each)),
    );
    // Within a day, rows may stand in any order.
    const found = (row && (!entry || row.day >= dayOfEntry(entry)) ? row : entry) ?? rows.find(fits);
    if (!found) continue;
    taken.add(found);
    const original =
      "line" in found
        ? found
        : booked.filter((each) => each === found || (found.externalId && each.externalId === found.externalId));
    originals.set(cancel, original);
    const again = !("line" in found) && rows.find((each) => each.rebookedAs && each.identity === found.externalId);
    if (again && again.rebookedAs !== undefined) fresh.add(Object.assign(again, { identity: again.rebookedAs }));
    const rebooked = rows.find((each) => {
      const other = isOpen(each) && each.facts.length === 1 && tradeIn(each.facts);
      const isNear = (): boolean =>
        each.day >= ("line" in found ? found.day : dayOfEntry(found)) &&
        daysApart(each.day, cancel.day) <= REBOOKED_DAYS;
      return other && other.symbol === trade.symbol && other.side === trade.side && isNear();
    });
    cancel.facts = leftOver(
      cancel,
      Array.isArray(original) ? original : original.facts,
      tradeIn(rebooked?.facts ?? []),
    );
  }
  return originals;
}
