import type { Books } from "../ledger/books.ts";
import { cashChanges } from "../ledger/cash-changes.ts";
import type { BookEntry, BookFact } from "../ledger/entries.ts";
import { toCents } from "../money/currency.ts";
import { type Decimal, dec, sum } from "../money/decimal.ts";
import { addDays, type Day, dayNumber } from "../time.ts";
import type { DeclaredDividend } from "./balances.ts";
import { DOLLARS } from "./balances.ts";

/** Nobody transfers less. It is a regulatory fee, or the rounding of a fraction's price. */
export const SMALL_CHANGE = "1";
/** No fund pays more often than monthly. */
const DAYS_BETWEEN_DIVIDENDS = 20;
const DAYS_TO_NOTICE = 45;

function dividendsIn(gap: Decimal, books: Books, declared: DeclaredDividend[], today: Day): [string, Decimal][] {
  const due = declared.flatMap(({ symbol, perShare, payDay }) => {
    const position = books.positions[symbol];
    if (!position || (position.lastDividendDay ?? "") > addDays(today, -DAYS_BETWEEN_DIVIDENDS)) return [];
    const heldSince = [position.lastDividendDay ?? "", position.openedAt.slice(0, 10), addDays(today, -DAYS_TO_NOTICE)];
    const paid = payDay !== null && payDay <= today && heldSince.every((day) => day < payDay);
    return { symbol, paid, amount: toCents(sum([perShare]).times(position.quantity), "USD") };
  });
  const exact = due.find(({ amount }) => amount.minus(gap).abs().lessThanOrEqualTo("0.01"));
  if (exact) return [[exact.symbol, gap]];
  const paid = due.filter((dividend) => dividend.paid && dividend.amount.greaterThan(0));
  const fits = sum(paid.map(({ amount }) => amount)).lessThanOrEqualTo(gap);
  return fits ? paid.map(({ symbol, amount }) => [symbol, amount]) : [];
}

/** More than any broker has paid on cash, for a month. */
const MOST_INTEREST = 0.06 / 12;

function smallChange(gap: Decimal): BookFact[] {
  const [amount, note] = [gap.abs().toString(), "Small change at the broker"];
  if (gap.isZero()) return [];
  return gap.isPositive()
    ? [{ type: "income", kind: "other", amount, withholding: "0", note, ...DOLLARS }]
    : [{ type: "fee", amount, note, ...DOLLARS }];
}

/** People send whole dollars, or more than their cash could have earned. */
function transferOrInterest(gap: Decimal, books: Books, today: Day, linked: Day): BookFact[] {
  if (gap.abs().lessThan(SMALL_CHANGE)) return smallChange(gap);
  const found = { amount: gap.abs().toString(), note: "Found at the broker", ...DOLLARS };
  // The opening cash is dated long before the desk first saw it.
  const months = Math.ceil((dayNumber(today) - dayNumber([books.latest.day, linked].sort()[1] ?? today) + 1) / 31);
  const most = dec(books.cash.USD ?? 0).times(MOST_INTEREST * months);
  if (gap.isPositive() && !gap.isInteger() && gap.lessThanOrEqualTo(most))
    return [{ type: "income", kind: "interest", withholding: "0", ...found }];
  return [{ type: gap.isPositive() ? "deposit" : "withdrawal", ...found }];
}

/** The entries for a difference in cash, at a broker that lists neither transfers nor what it pays. */
export function cashAdjustments(
  gap: Decimal,
  books: Books,
  declared: DeclaredDividend[],
  today: Day,
  linked: Day,
): BookFact[] {
  const dividends = gap.greaterThan(0) ? dividendsIn(gap, books, declared, today) : [];
  return [
    ...dividends.map(
      ([symbol, amount]): BookFact => ({
        type: "income",
        kind: "dividend",
        symbol,
        amount: amount.toString(),
        withholding: "0",
        ...DOLLARS,
      }),
    ),
    ...transferOrInterest(gap.minus(sum(dividends.map(([, amount]) => amount))), books, today, linked),
  ];
}

const cashOf = (entries: BookEntry[]): Decimal => sum(entries.flatMap(cashChanges).map(([, change]) => change));

/**
 * The same, at a broker that lists every movement, though some come late. The difference is booked as not understood,
 * and `earlier` such entries are taken back once their rows have come. So is an `early` row, from before the desk
 * first saw the account, if the opening cash turns out to have held it already.
 */
export function lateRowAdjustments(gap: Decimal, earlier: BookEntry[], early: BookEntry[]): BookFact[] {
  if (gap.isZero()) return [];
  const one = (earlier.length > 0 ? earlier : early).find((entry) => gap.plus(cashOf([entry])).isZero());
  const undone = one ? [one] : gap.plus(cashOf(earlier)).abs().lessThan(gap.abs()) ? earlier : [];
  const rest = gap.plus(cashOf(undone));
  const text = "Cash at the broker that none of its rows explains yet";
  return [
    ...undone.flatMap(reversalsOf),
    ...(rest.abs().lessThan(SMALL_CHANGE)
      ? smallChange(rest)
      : [{ type: "unexplained" as const, text, amount: rest.toString(), ...DOLLARS }]),
  ];
}

/** Reversing an entry brings back those that it stood in for, so they go too. */
export const reversalsOf = ({ seq, replaces = [] }: BookEntry): BookFact[] =>
  [...replaces, seq].map((of) => ({ type: "reversal", of, source: "broker" }));
