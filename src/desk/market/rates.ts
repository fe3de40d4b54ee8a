import type { Rate } from "../../domain/ledger/marks.ts";
import { isTodaysPrice } from "../../domain/ledger/marks.ts";
import type { Quote } from "../../domain/market/bars.ts";
import { isStale, marketDay } from "../../domain/market/calendar.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { type DecimalText, dec } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Instant } from "../../domain/time.ts";

type Quoter = (symbol: string) => Promise<(Pick<Quote, "price" | "day"> & { previousClose?: Maybe }) | null>;

const DIGITS = 10;

/** The symbols under which a pair may be quoted, and whether each is the other way round. */
export function pairSymbols(from: Currency, to: Currency): { symbol: string; inverse: boolean }[] {
  const pairs = [
    { symbol: `${from}${to}=X`, inverse: false },
    { symbol: `${to}${from}=X`, inverse: true },
  ];
  if (from === "USD") pairs.push({ symbol: `${to}=X`, inverse: false });
  if (to === "USD") pairs.push({ symbol: `${from}=X`, inverse: true });
  return pairs;
}

async function quotedRate(quote: Quoter, from: Currency, to: Currency, at: Instant): Promise<Rate | null> {
  let stale: Rate | null = null;
  for (const { symbol, inverse } of pairSymbols(from, to)) {
    const found = await quote(symbol);
    if (!found) continue;
    const turned = (price: DecimalText): DecimalText =>
      inverse ? dec(1).dividedBy(price).toSignificantDigits(DIGITS).toString() : price;
    const { day, price, previousClose = null } = found;
    const previous = isTodaysPrice(symbol, day, at) ? previousClose : price;
    const rate = {
      value: turned(price),
      previous: previous && turned(previous),
      day,
      stale: isStale(day, "weekdays", at),
    };
    if (!rate.stale) return rate;
    stale ??= rate;
  }
  return stale;
}

/** Units of `to` for one of `from`: as quoted either way round, else through the dollar. Null when there is none. */
export async function findRate(quote: Quoter, from: Currency, to: Currency, at: Instant): Promise<Rate | null> {
  if (from === to) return { value: "1", previous: "1", day: marketDay(at), stale: false };
  const direct = await quotedRate(quote, from, to, at);
  if (direct?.stale === false || from === "USD" || to === "USD") return direct;
  const [first, second] = await Promise.all([quotedRate(quote, from, "USD", at), quotedRate(quote, "USD", to, at)]);
  if (!first || !second) return direct;
  const crossed = (a: DecimalText, b: DecimalText): DecimalText =>
    dec(a).times(b).toSignificantDigits(DIGITS).toString();
  return {
    value: crossed(first.value, second.value),
    previous: first.previous && second.previous && crossed(first.previous, second.previous),
    day: (first.day < second.day ? first : second).day,
    stale: first.stale || second.stale,
  };
}
