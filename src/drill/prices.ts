import type { Prices } from "../desk/ports/prices.ts";
import { failed } from "../domain/errors.ts";
import type { PriceHistory } from "../domain/market/bars.ts";
import { sessionOn } from "../domain/market/calendar.ts";
import { NEW_YORK } from "../domain/market/listing.ts";
import { dayNumber, dayOf } from "../domain/time.ts";
import type { Market } from "./market.ts";
import { closesOf, dateOf, dayAt, dollars, SPLIT } from "./market.ts";
import { INJECTED } from "./wires/line.ts";
import type { World } from "./world.ts";

/** Enough for the committee's longest average. */
const PAST_SESSIONS = 260;

const PAST_DAYS = Array.from({ length: 2 * PAST_SESSIONS }, (_, back) => dayNumber(dateOf(0)) - 1 - back)
  .filter((day) => sessionOn(dayOf(day)))
  .slice(0, PAST_SESSIONS)
  .reverse();

/** A steady rise up to the story's first session, and then its closes. */
function historyOf(market: Market, symbol: string): PriceHistory {
  const closes = closesOf(market, symbol);
  const first = closes[0]?.price ?? 0;
  const close = Float64Array.from(
    [
      ...PAST_DAYS.map((_, bar) => Math.round(first * (0.8 + (0.2 * bar) / PAST_SESSIONS))),
      ...closes.map(({ price }) => price),
    ],
    (cents) => cents / 100,
  );
  const days = Int32Array.from([...PAST_DAYS, ...closes.map(({ day }) => dayNumber(dateOf(day)))]);
  return {
    symbol,
    name: null,
    currency: "USD",
    timeZone: NEW_YORK,
    calendar: "us",
    bars: { days, open: close, high: close, low: close, close, volume: close.map(() => 5e6) },
    splits: market.splits.flatMap((split) =>
      split.symbol === symbol ? { day: dateOf(dayAt(split.at)), to: `${SPLIT}`, from: "1" } : [],
    ),
    dividends: [],
    source: "the drill",
  };
}

export const pricesOf = ({ market }: World): Prices => ({
  async history(symbol) {
    if (symbol in market.prices) return historyOf(market, symbol);
    throw failed(INJECTED, `The drill's market has no ${symbol}.`);
  },
  quote: async (symbol, at) => ({
    symbol,
    currency: "USD",
    price: dollars(market.prices[symbol] ?? 0),
    ask: null,
    previousClose: dollars(market.closes[symbol]?.at(-1)?.price ?? 0),
    day: dateOf(market.session),
    calendar: "us",
    at,
  }),
});
