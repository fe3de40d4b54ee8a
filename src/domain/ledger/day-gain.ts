import { marketDay } from "../market/calendar.ts";
import type { Currency } from "../money/currency.ts";
import { type DecimalText, dec, type Numeric, sum } from "../money/decimal.ts";
import { type Maybe, minus, times, total } from "../money/unknown.ts";
import type { Asset } from "../settings/settings.ts";
import { type Books, bookWorth, quietDay } from "./books.ts";
import { inBase, isTodaysPrice, type Marks } from "./marks.ts";

/** Each side is taken at its own rate, so a move of the currency is part of the gain. */
function change(marks: Marks, currency: Currency, atStart: Numeric | null, now: Numeric | null): Maybe {
  return minus(inBase(marks, now, currency), inBase(marks, atStart, currency, "previous"));
}

/** What one symbol's shares gained, leaving out the cash that its trades moved. */
function sharesGain(marks: Marks, symbol: string, held: Numeric, boughtToday: Numeric): Maybe {
  const atStart = dec(held).minus(boughtToday);
  if (atStart.isZero() && dec(held).isZero()) return "0";
  const quote = marks.quotes[symbol];
  if (!quote) return null;
  const startPrice = isTodaysPrice(symbol, quote.day, marks.at) ? quote.previousClose : quote.price;
  return change(marks, quote.currency, atStart.isZero() ? 0 : times(atStart, startPrice), times(held, quote.price));
}

/** In the base currency: how far equity has moved since the last close, and the part of that which was paid in. */
export function dayGainOf(books: Books, marks: Marks, assets: Record<string, Asset>): { gain: Maybe; flow: Maybe } {
  const day = marketDay(marks.at);
  const { cash, flows, shares, unlisted } = books.latest.day === day ? books.latest : quietDay(day);
  const symbols = [...new Set([...Object.keys(books.positions), ...Object.keys(shares)])].filter(
    (symbol) => !assets[symbol]?.watchOnly,
  );
  const worths = symbols.flatMap((symbol) => bookWorth(books, symbol) ?? []);
  const amountOf = (amounts: Record<Currency, DecimalText>, currency: Currency): DecimalText =>
    amounts[currency] ?? "0";
  const currencies = new Set([
    ...Object.keys({ ...books.cash, ...unlisted }),
    ...worths.map(({ currency }) => currency),
  ]);
  const money = [...currencies].map((currency) => {
    const held = worths.filter((worth) => worth.currency === currency).map(({ amount }) => amount);
    const now = sum([amountOf(books.cash, currency), ...held]).minus(amountOf(flows, currency));
    return change(marks, currency, now.minus(amountOf(cash, currency)).minus(amountOf(unlisted, currency)), now);
  });
  const listed = symbols
    .filter((symbol) => !books.positions[symbol]?.instrument)
    .map((symbol) => sharesGain(marks, symbol, books.positions[symbol]?.quantity ?? 0, shares[symbol] ?? 0));
  return {
    gain: total([...money, ...listed]),
    flow: total(Object.entries(flows).map(([currency, amount]) => inBase(marks, amount, currency))),
  };
}
