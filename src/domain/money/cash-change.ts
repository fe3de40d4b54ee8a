import type { Currency } from "./currency.ts";
import { placesOf, toCents } from "./currency.ts";
import type { DecimalText, Numeric } from "./decimal.ts";
import { Decimal, dec } from "./decimal.ts";
import type { Maybe } from "./unknown.ts";

/** One currency changed into another. */
export interface CashChange {
  amount: DecimalText;
  currency: Currency;
  toAmount: DecimalText;
  toCurrency: Currency;
}

/**
 * The changes that bring every balance back to zero or more: from the base currency first, then from the others. What
 * they cannot cover falls on the base. `rates` are to the base, and a currency with none is left alone.
 */
export function changesToCover(
  balances: Record<Currency, Numeric>,
  rates: Record<Currency, Maybe>,
  base: Currency,
): CashChange[] {
  const left = new Map(Object.entries({ [base]: 0, ...balances }).map(([currency, amount]) => [currency, dec(amount)]));
  const foreign = [...left.keys()].filter((currency) => currency !== base && rates[currency]).sort();
  const changes: CashChange[] = [];
  function change(amount: Decimal, currency: Currency, toAmount: Decimal, toCurrency: Currency): void {
    left
      .set(currency, dec(left.get(currency) ?? 0).minus(amount))
      .set(toCurrency, toAmount.plus(left.get(toCurrency) ?? 0));
    changes.push({ amount: amount.toString(), currency, toAmount: toAmount.toString(), toCurrency });
  }
  const lacking = (currency: Currency): Decimal => dec(left.get(currency) ?? 0).negated();
  for (const currency of foreign.filter((each) => lacking(each).greaterThan(0)))
    change(toCents(lacking(currency).times(rates[currency] ?? 1), base), base, lacking(currency), currency);
  for (const currency of foreign) {
    const rate = rates[currency] ?? 1;
    const needed = lacking(base).dividedBy(rate).toDecimalPlaces(placesOf(currency), Decimal.ROUND_CEIL);
    const amount = Decimal.min(needed, left.get(currency) ?? 0);
    if (amount.greaterThan(0)) change(amount, currency, toCents(amount.times(rate), base), base);
  }
  return changes.toSorted((a, b) => Number(b.toCurrency === base) - Number(a.toCurrency === base));
}
