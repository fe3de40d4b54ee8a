import { type Currency, toCents } from "../money/currency.ts";
import { type DecimalText, dec } from "../money/decimal.ts";
import { type Maybe, minus, plus, shareOf, times, total } from "../money/unknown.ts";
import type { Asset } from "../settings/settings.ts";
import type { Day } from "../time.ts";
import type { Books } from "./books.ts";
import { dayGainOf } from "./day-gain.ts";
import type { Instrument } from "./entries.ts";
import { averageCost, type Position } from "./lots.ts";
import type { Marks } from "./marks.ts";
import { inBase, isQuoteStale, priceIn } from "./marks.ts";

/** `costBasis`, `averageCost`, `price` and `value` are in the holding's currency; the rest is in the base. */
export interface ValuedPosition {
  symbol: string;
  currency: Currency;
  broker: string | null;
  /** Negative, as its cost and value are, where it is owed. */
  quantity: DecimalText;
  costBasis: DecimalText;
  averageCost: DecimalText;
  /** Null for a listed share. */
  instrument: Instrument | null;
  price: Maybe;
  priceDay: Day | null;
  /** What its value rests on. Null when it has none. */
  valuedAt: "market" | "recorded" | "cost" | null;
  stale: boolean;
  value: Maybe;
  /** What selling would bring, where the asset has a selling fee. */
  valueAfterFee: Maybe;
  baseCost: Maybe;
  baseValue: Maybe;
  /** Includes `currencyGain`. */
  unrealizedGain: Maybe;
  currencyGain: Maybe;
  weight: number | null;
  watchOnly: boolean;
  /** The currency that desk.md describes it in, if it was booked in another. Its cost cannot then be set against its price. */
  describedIn: Currency | null;
}

export interface Valuation {
  equity: Maybe;
  cash: Maybe;
  dayGain: Maybe;
  /** Today's deposits less withdrawals. */
  dayFlow: Maybe;
  positions: ValuedPosition[];
}

type Priced = Pick<ValuedPosition, "price" | "priceDay" | "valuedAt" | "stale" | "value">;

function priced({ recordedPrices }: Books, position: Position, marks: Marks): Priced {
  const { symbol, currency, quantity, cost, instrument } = position;
  const quote = marks.quotes[symbol];
  if (!instrument) {
    const price = quote ? priceIn(marks, quote, currency) : null;
    const stale = quote !== undefined && isQuoteStale(marks, quote);
    const valuedAt = quote
      ? quote.source === undefined && recordedPrices[symbol]?.day === quote.day
        ? "recorded"
        : "market"
      : null;
    return { price, priceDay: quote?.day ?? null, valuedAt, stale, value: times(price, quantity) };
  }
  // No price of its own is expected, so only its rate can be out of date.
  const stale = marks.rates[currency]?.stale === true;
  const recorded = recordedPrices[symbol];
  if (!recorded) return { price: null, priceDay: null, valuedAt: "cost", stale, value: cost };
  const price = priceIn(marks, recorded, currency);
  return {
    price,
    priceDay: recorded.day,
    valuedAt: "recorded",
    stale,
    value: times(times(price, quantity), instrument.multiplier),
  };
}

function valuePosition(
  books: Books,
  position: Position,
  marks: Marks,
  base: Currency,
  asset: Asset = {},
): Omit<ValuedPosition, "weight"> {
  const { symbol, currency, quantity, cost, instrument } = position;
  const cents = (amount: Maybe, unit: Currency): Maybe => amount && toCents(amount, unit).toString();
  const { value, ...pricing } = priced(books, position, marks);
  const baseValue = cents(inBase(marks, value, currency), base);
  const baseCost = cents(position.baseCost, base);
  const describedIn = asset.currency && asset.currency !== currency ? asset.currency : null;
  return {
    symbol,
    currency,
    broker: position.broker ?? asset.broker ?? null,
    quantity,
    costBasis: toCents(cost, currency).toString(),
    averageCost: dec(averageCost(position))
      .dividedBy(instrument?.multiplier ?? 1)
      .toString(),
    instrument,
    ...pricing,
    value: cents(value, currency),
    valueAfterFee: cents(times(value, dec(1).minus(asset.sellFee ?? 0)), currency),
    baseCost,
    baseValue,
    unrealizedGain: describedIn ? null : minus(baseValue, baseCost),
    currencyGain: cents(minus(inBase(marks, cost, currency), position.baseCost), base),
    watchOnly: asset.watchOnly ?? false,
    describedIn,
  };
}

/** Watch-only holdings are valued, but count toward nothing. */
export function valueBooks(books: Books, marks: Marks, base: Currency, assets: Record<string, Asset>): Valuation {
  const sumOf = (amounts: Record<Currency, DecimalText>): Maybe =>
    total(Object.entries(amounts).map(([currency, amount]) => inBase(marks, amount, currency)));
  const cents = (amount: Maybe): Maybe => amount && toCents(amount, base).toString();
  const valued = Object.values(books.positions).map((position) =>
    valuePosition(books, position, marks, base, assets[position.symbol]),
  );
  const cash = cents(sumOf(books.cash));
  const equity = plus(cash, total(valued.filter(({ watchOnly }) => !watchOnly).map(({ baseValue }) => baseValue)));
  const today = dayGainOf(books, marks, assets);
  return {
    equity,
    cash,
    dayGain: cents(today.gain),
    dayFlow: cents(today.flow),
    positions: valued
      .map((position) => ({ ...position, weight: position.watchOnly ? null : shareOf(position.baseValue, equity) }))
      .sort((a, b) => (a.symbol < b.symbol ? -1 : 1)),
  };
}
