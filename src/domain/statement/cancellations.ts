import { cashChanges } from "../ledger/cash-changes.ts";
import { type BookEntry, type BookFact, dayOfEntry } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import { type Decimal, dec, sum, ZERO } from "../money/decimal.ts";
import type { Day } from "../time.ts";
import { daysApart } from "./scene.ts";
import type { StatedFact, StatementRow } from "./statement.ts";

type StatedTrade = Extract<StatedFact, { type: "trade" }>;

/** What a cancellation takes back: new rows, and entries that the books have. */
export interface Original {
  rows: StatementRow[];
  entries: BookEntry[];
  /** When it was traded, which is the day of any part that stands. */
  day: Day;
}

/** A trade that could have been cancelled. */
interface Candidate {
  trade: StatedTrade;
  day: Day;
  of: StatementRow | BookEntry;
}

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

const isSamePrice = (one: StatedTrade, other: StatedTrade): boolean =>
  dec(one.price).toFixed(2) === dec(other.price).toFixed(2);

/** The latest trade with a cancellation's figures, or else one day's fills at its price that come to at least as much. */
function cancelled(trade: StatedTrade, latestFirst: Candidate[], isDivisible: boolean): Candidate[] {
  const exact = latestFirst.find(
    ({ trade: other }) =>
      other.quantity === trade.quantity && (other.amount === trade.amount || isSamePrice(trade, other)),
  );
  if (exact || !isDivisible) return exact ? [exact] : [];
  const fills = latestFirst.filter((each) => isSamePrice(trade, each.trade));
  let left = dec(trade.quantity);
  const last = fills.findIndex((fill) => {
    left = left.minus(fill.trade.quantity);
    return !left.greaterThan(0);
  });
  return fills[last]?.day === fills[0]?.day ? fills.slice(0, last + 1) : [];
}

/** The part of the fills that was not cancelled. */
function standingPart(trade: StatedTrade, fills: Candidate[]): StatedTrade | undefined {
  const beyond = (figure: "quantity" | "amount"): Decimal =>
    sum(fills.map((fill) => fill.trade[figure])).minus(trade[figure]);
  return beyond("quantity").isZero()
    ? undefined
    : { ...trade, quantity: beyond("quantity").toString(), amount: beyond("amount").abs().toString(), fee: "0" };
}

/**
 * What is left to book once the original is gone. A broker may keep the commission: that belongs to the trade that is
 * booked in its place, and else is a fee.
 */
function leftOver(
  accounted: StatedFact[],
  original: readonly (StatedFact | BookFact)[],
  rebooked?: StatedTrade,
): StatedFact[] {
  return [...cashTotals(accounted, cashTotals(original), -1)].flatMap(([currency, cash]): StatedFact[] => {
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
 * Finds the trade that each new cancellation takes back, and leaves in the cancellation's facts only what still
 * stands. `fresh` gains any row that books a cancelled trade again under the id that the first booking has.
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
    const candidates = (items: readonly (StatementRow | BookEntry)[]): Candidate[] =>
      items.flatMap((of) => {
        const other = "line" in of ? isOpen(of) && tradeIn(of.facts) : of.type === "trade" && !taken.has(of) && of;
        if (!other || other.symbol !== trade.symbol || other.side !== trade.side) return [];
        const day = "line" in of ? of.day : dayOfEntry(of);
        return inReach(day) ? { trade: other, day, of } : [];
      });
    const earlier = [...candidates(booked), ...candidates(rows.slice(0, index))].sort((a, b) =>
      a.day.localeCompare(b.day),
    );
    // A sign alone is too weak a word for part of a trade, and an exchange that came with one cannot be divided.
    const isDivisible = !cancel.cancels?.otherwise && cancel.facts.length === 1;
    // Within a day, rows may stand in any order.
    const fills = cancelled(trade, [...earlier.reverse(), ...candidates(rows.slice(index))], isDivisible);
    const day = fills[0]?.day;
    if (!day) continue;
    const original: Original = { rows: [], entries: [], day };
    for (const { of } of fills) {
      taken.add(of);
      if ("line" in of) {
        original.rows.push(of);
        continue;
      }
      const id = of.externalId;
      original.entries.push(...booked.filter((each) => each === of || (id && each.externalId === id)));
      const again = rows.find((each) => each.rebookedAs && each.identity === id);
      if (again?.rebookedAs) fresh.add(Object.assign(again, { identity: again.rebookedAs }));
    }
    originals.set(cancel, original);
    const rebooked = rows.find((each) => {
      const other = isOpen(each) && each.facts.length === 1 && tradeIn(each.facts);
      const isNear = (): boolean => each.day >= day && daysApart(each.day, cancel.day) <= REBOOKED_DAYS;
      return other && other.symbol === trade.symbol && other.side === trade.side && isNear();
    });
    const part = standingPart(trade, fills);
    const standing = part ? [part] : [];
    const facts = [...original.rows.flatMap((row) => row.facts), ...original.entries];
    cancel.facts = [
      ...standing,
      ...leftOver([...cancel.facts, ...standing], facts, part ?? tradeIn(rebooked?.facts ?? [])),
    ];
  }
  return originals;
}
