import type { Prices } from "../../../desk/ports/prices.ts";
import type { Quote } from "../../../domain/market/bars.ts";
import { isOpen, lastBegunDay, marketDay, sessionOn, sessionsBetween } from "../../../domain/market/calendar.ts";
import { priceOf } from "../../../domain/money/decimal.ts";
import type { Instant } from "../../../domain/time.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { batched } from "../batched.ts";
import { isListed } from "../us-symbols.ts";
import { type Client, isRefusal } from "./client.ts";
import * as replies from "./replies.ts";

/** The free plan sees one small exchange, so its last trade is used, and its ask is not. */
function quoteOf(
  symbol: string,
  { latestTrade, dailyBar, prevDailyBar }: replies.Snapshot,
  now: Instant,
): Quote | null {
  const session = sessionOn(lastBegunDay(now, "us"));
  const bars = [dailyBar, prevDailyBar].flatMap((bar) =>
    bar && bar.c > 0 ? { day: bar.t.slice(0, 10), close: bar.c } : [],
  );
  const isRegular = latestTrade && session && latestTrade.t >= session.open && latestTrade.t <= session.close;
  const bar = bars.find(({ day }) => day <= lastBegunDay(now, "us"));
  const last = isRegular
    ? { day: marketDay(latestTrade.t), close: latestTrade.p, at: latestTrade.t }
    : bar && { ...bar, at: null };
  if (!last) return null;
  const before = bars.find(({ day }) => day < last.day);
  return {
    symbol,
    currency: "USD",
    price: priceOf(last.close).toString(),
    ask: null,
    previousClose: before ? priceOf(before.close).toString() : null,
    day: last.day,
    calendar: "us",
    at: last.at,
    source: "Alpaca",
  };
}

/** A history's closes are the whole market's, and allow for a split this morning, so they are kept where they serve. */
function newer(own: Quote | null, known: Quote, now: Instant): Quote {
  if (own && own.day > known.day) {
    const isLastClose = sessionsBetween(known.day, own.day) === 1;
    return { ...own, previousClose: isLastClose ? known.price : own.previousClose };
  }
  if (!isOpen(now)) return known;
  if (own?.day === known.day && (own.at ?? "") > (known.at ?? ""))
    return { ...own, previousClose: known.previousClose };
  if (known.day === marketDay(now)) return known;
  const text = phrase("alpaca.noTradeToday", { symbol: known.symbol, day: known.day });
  return { ...known, notes: [...(known.notes ?? []), { day: null, text }] };
}

/** `daily` with Alpaca's latest trades over it. */
export function withLiveQuotes(client: Client, daily: Prices): Prices {
  const snapshotOf = batched(
    100,
    async (symbols) =>
      Object.entries(await client.get("/v2/stocks/snapshots", replies.snapshots, { symbols: symbols.join() })).flatMap(
        ([symbol, snapshot]) => (snapshot ? { symbol, ...snapshot } : []),
      ),
    (error) => isRefusal(error, 400, 422),
  );
  return {
    ...daily,
    async quote(symbol, at) {
      if (!isListed(symbol)) return daily.quote(symbol, at);
      const [snapshot, known] = await Promise.allSettled([snapshotOf(symbol), daily.quote(symbol, at)]);
      const own = snapshot.status === "fulfilled" && snapshot.value ? quoteOf(symbol, snapshot.value, at) : null;
      if (known.status === "fulfilled") return newer(own, known.value, at);
      if (own) return own;
      throw known.reason;
    },
  };
}
