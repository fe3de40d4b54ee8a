import type { Instrument } from "../ledger/entries.ts";
import { portion } from "../ledger/lots.ts";
import type { Sale } from "../ledger/posting.ts";
import { type Currency, toCents } from "../money/currency.ts";
import { type DecimalText, sum, ZERO } from "../money/decimal.ts";
import { type Maybe, minus, times } from "../money/unknown.ts";
import type { Day } from "../time.ts";
import { longTermFrom } from "./tax-year.ts";
import type { TaxLot } from "./wash-sales.ts";

/** One lot's part in a sale, as a row of Form 8949. Money is in the base currency, to the cent. */
export interface TaxSale {
  desk: string;
  /** The entry that sold it. */
  seq: number;
  symbol: string;
  kind: Instrument["kind"] | null;
  cause: Sale["cause"];
  quantity: DecimalText;
  /** Null where the books do not say. It then counts as short-term, unless they have held it for over a year. */
  acquired: Day | null;
  sold: Day;
  term: "short" | "long";
  proceeds: Maybe;
  /** With any loss that an earlier wash sale moved into it. */
  basis: Maybe;
  disallowed: DecimalText;
  /** Proceeds less basis, plus what is disallowed. */
  gain: Maybe;
}

type Realized = Pick<Sale, "seq" | "symbol" | "instrument" | "cause" | "day" | "proceeds" | "rate"> & {
  lots: readonly TaxLot[];
};

/** A row for each lot, the first bought first, before any is washed. The proceeds fall to them by quantity. */
export function taxSalesOf(
  { seq, symbol, instrument, cause, day, proceeds, rate, lots }: Realized,
  desk: string,
  currency: Currency,
  undated: ReadonlySet<number>,
): { sold: TaxSale; lot?: TaxLot }[] {
  const cents = (amount: Maybe): Maybe => amount && toCents(amount, currency).toString();
  const whole = cents(rate === "1" ? proceeds : times(proceeds, rate));
  const row = (lot: TaxLot | undefined, brought: Maybe, cost: Maybe): TaxSale => {
    // A short sale brought its money first, and is acquired and sold on the day that it is covered.
    const isCover = cause === "cover";
    return {
      desk,
      seq,
      symbol,
      kind: instrument?.kind ?? null,
      cause,
      quantity: lot?.quantity.replace("-", "") ?? "0",
      acquired: isCover ? day : lot && !undated.has(lot.seq) ? lot.day : null,
      sold: day,
      term: lot && !isCover && day >= longTermFrom(lot.since ?? lot.day) ? "long" : "short",
      proceeds: isCover ? minus(0, cost) : brought,
      basis: isCover ? minus(0, brought) : cost,
      disallowed: "0",
      gain: minus(brought, cost),
    };
  };
  const [only] = lots;
  if (lots.length <= 1) return [{ sold: row(only, whole, only ? cents(only.baseCost) : "0"), lot: only }];
  const quantity = sum(lots.map((lot) => lot.quantity));
  // What one row's rounding drops goes to the next, so the rows add up to the sale.
  const rounding = (): ((amount: Maybe) => Maybe) => {
    let dropped = ZERO;
    return (amount) => {
      if (amount === null) return null;
      const exact = dropped.plus(amount);
      const rounded = toCents(exact, currency);
      dropped = exact.minus(rounded);
      return rounded.toString();
    };
  };
  const [brought, cost] = [rounding(), rounding()];
  return lots
    .toSorted((a, b) => Number(a.day > b.day) - Number(a.day < b.day))
    .map((lot) => ({
      sold: row(lot, brought(whole && portion(whole, lot.quantity, quantity)), cost(lot.baseCost)),
      lot,
    }));
}
