import { failed } from "../../domain/errors.ts";
import { isImpossibleMove, withoutBadBars } from "../../domain/market/bad-bars.ts";
import { countThrough, type PriceHistory, scaleBars, sliceBars, valueAt } from "../../domain/market/bars.ts";
import { quoteOf } from "../../domain/market/history.ts";
import type { Currency } from "../../domain/money/currency.ts";
import type { Asset } from "../../domain/settings/settings.ts";
import type { Instant } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Prices } from "../ports/prices.ts";
import { pairSymbols } from "./rates.ts";

/** A rate older than this says nothing of a day's price. */
const MAX_RATE_AGE_DAYS = 10;

/** The rate on each day number, or NaN where none is known. */
export async function rateSeries(
  prices: Prices,
  from: Currency,
  to: Currency,
  at: Instant,
): Promise<((day: number) => number) | null> {
  if (from === to) return () => 1;
  for (const { symbol, inverse } of pairSymbols(from, to)) {
    const bars = (await prices.history(symbol, at).catch(() => null))?.bars;
    if (!bars) continue;
    return (day) => {
      const index = countThrough(bars, day) - 1;
      const rate = day - valueAt(bars.days, index) <= MAX_RATE_AGE_DAYS ? valueAt(bars.close, index) : Number.NaN;
      return inverse ? 1 / rate : rate;
    };
  }
  if (from === "USD" || to === "USD") return null;
  const [first, second] = await Promise.all([rateSeries(prices, from, "USD", at), rateSeries(prices, "USD", to, at)]);
  return first && second && ((day) => first(day) * second(day));
}

async function proxyHistory(
  prices: Prices,
  symbol: string,
  asset: Asset,
  proxy: string,
  at: Instant,
): Promise<PriceHistory> {
  const history = await prices.history(proxy, at);
  const currency = asset.currency ?? history.currency;
  const rateOn = await rateSeries(prices, history.currency, currency, at);
  const perUnit = (1 + Number(asset.premium ?? 0)) / Number(asset.unit ?? 1);
  const factors = Float64Array.from(history.bars.days, (day) => perUnit * (rateOn?.(day) ?? Number.NaN));
  // The latest unbroken stretch of days that have a rate.
  const end = factors.findLastIndex(Number.isFinite) + 1;
  const start = factors.subarray(0, end).findLastIndex(Number.isNaN) + 1;
  if (end === 0)
    throw failed("NO_PRICE", phrase("market.noProxyRate", { symbol, proxy, pair: `${history.currency}${currency}=X` }));
  const bars = scaleBars(sliceBars(history.bars, start, end), (index) => valueAt(factors, start + index));
  return { ...history, symbol, currency, bars, splits: [], dividends: [] };
}

/** A program's own source, or a broker's quote, may not have come through the check for bad bars. */
function checkedPrices(prices: Prices): Prices {
  const history: Prices["history"] = async (...asked) => withoutBadBars(await prices.history(...asked));
  return {
    history,
    async quote(symbol, at) {
      const quote = await prices.quote(symbol, at);
      const isSound = !isImpossibleMove(Number(quote.price) / Number(quote.previousClose ?? quote.price));
      return isSound ? quote : quoteOf(await history(symbol, at));
    },
  };
}

/** Prices with the desk's own assets added: each is its proxy, in its unit and currency, plus its premium. */
export function withAssets(source: Prices, assets: Record<string, Asset>): Prices {
  const prices = checkedPrices(source);
  const own = (symbol: string, at: Instant): Promise<PriceHistory> | null => {
    const asset = assets[symbol];
    const proxy = asset?.proxy ?? (asset?.unit || asset?.premium ? symbol : null);
    return asset && proxy ? proxyHistory(prices, symbol, asset, proxy, at) : null;
  };
  return {
    ...source,
    history: (symbol, at, need) => own(symbol, at) ?? prices.history(symbol, at, need),
    quote: (symbol, at) => own(symbol, at)?.then(quoteOf) ?? prices.quote(symbol, at),
    trySources: async () => (await source.trySources?.()) ?? [],
  };
}
