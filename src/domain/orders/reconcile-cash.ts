import type { Books } from "../ledger/books.ts";
import type { BookFact } from "../ledger/entries.ts";
import { toCents } from "../money/currency.ts";
import { type Decimal, sum } from "../money/decimal.ts";
import { addDays, type Day } from "../time.ts";
import type { DeclaredDividend } from "./balances.ts";

const DOLLARS = { currency: "USD", rate: "1", source: "broker" } as const;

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

function unexplained(gap: Decimal): BookFact[] {
  const amount = gap.abs().toString();
  if (gap.isZero()) return [];
  if (gap.abs().greaterThanOrEqualTo(SMALL_CHANGE))
    return [{ type: gap.isPositive() ? "deposit" : "withdrawal", amount, note: "Found at the broker", ...DOLLARS }];
  const note = "Small change at the broker";
  return gap.isPositive()
    ? [{ type: "income", kind: "other", amount, withholding: "0", note, ...DOLLARS }]
    : [{ type: "fee", amount, note, ...DOLLARS }];
}

/**
 * The entries for cash that the broker has and the books lack, or the reverse. The broker lists no transfers, so what
 * a declared dividend does not explain is taken as one: that never flatters the return.
 */
export function cashAdjustments(gap: Decimal, books: Books, declared: DeclaredDividend[], today: Day): BookFact[] {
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
    ...unexplained(gap.minus(sum(dividends.map(([, amount]) => amount)))),
  ];
}
