import { countThrough, valueAt } from "../../domain/market/bars.ts";
import { splitFactorSince } from "../../domain/market/splits.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { dec, type Numeric, priceOf } from "../../domain/money/decimal.ts";
import { type Maybe, plus, times } from "../../domain/money/unknown.ts";
import { type Day, dayNumber, dayOf } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { rateOn } from "./dates.ts";

/** New shares may first trade some days after they are booked. */
const FIRST_PRICE_DAYS = 10;

interface FirstPrice {
  day: Day;
  price: Numeric;
  currency: Currency;
}

/** The first price on or soon after `day`, as it traded: a feed's close, or else one that the owner recorded. */
async function firstPrice(desk: Desk, symbol: string, day: Day): Promise<FirstPrice | null> {
  const history = await desk.prices.history(symbol, desk.clock.now()).catch(() => null);
  const recorded = (await desk.journal.read()).books.recordedPrices[symbol];
  const isSoon = (found: number): boolean => found >= dayNumber(day) && found <= dayNumber(day) + FIRST_PRICE_DAYS;
  const index = history ? countThrough(history.bars, dayNumber(day) - 1) : 0;
  if (!history || !isSoon(valueAt(history.bars.days, index)))
    return recorded && isSoon(dayNumber(recorded.day)) ? recorded : null;
  const traded = dayOf(valueAt(history.bars.days, index));
  const price = priceOf(valueAt(history.bars.close, index) * splitFactorSince(history.splits, traded));
  return { day: traded, price, currency: history.currency };
}

type Shares = { symbol: string; quantity: Numeric };

/** The new shares' part of all that the owner has after a spin-off or merger, by market value. Null with no prices. */
export async function marketCostShare(
  desk: Desk,
  day: Day,
  received: Shares,
  rest: Shares | { amount: Numeric; currency: Currency },
): Promise<Maybe> {
  const first = await firstPrice(desk, received.symbol, day);
  const other =
    first &&
    ("amount" in rest
      ? { price: rest.amount, currency: rest.currency }
      : await firstPrice(desk, rest.symbol, first.day));
  if (!first || !other) return null;
  const rate = (currency: Currency): Promise<Maybe> | Maybe =>
    first.currency === other.currency ? "1" : rateOn(desk, currency, first.day);
  const part = times(times(first.price, received.quantity), await rate(first.currency));
  const whole = plus(part, times(times(other.price, "amount" in rest ? 1 : rest.quantity), await rate(other.currency)));
  return part && whole && dec(part).dividedBy(whole).toDecimalPlaces(10).toString();
}
