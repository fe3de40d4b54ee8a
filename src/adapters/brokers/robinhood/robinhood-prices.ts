import type { Prices } from "../../../desk/ports/prices.ts";
import { badInput, failed } from "../../../domain/errors.ts";
import type { PriceHistory, Quote } from "../../../domain/market/bars.ts";
import { countThrough, valueAt } from "../../../domain/market/bars.ts";
import { isOpen, marketDay } from "../../../domain/market/calendar.ts";
import { historyAt } from "../../../domain/market/history.ts";
import { NEW_YORK } from "../../../domain/market/listing.ts";
import { addDays, type Day, dayNumber, type Instant } from "../../../domain/time.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { historyOf } from "../../prices/sources/series-history.ts";
import { inOrder, type Row } from "../../prices/sources/source.ts";
import { isListed } from "../us-symbols.ts";
import type { Client } from "./client.ts";
import type { QuoteRow } from "./replies.ts";
import { fundamentalsOf } from "./robinhood-research.ts";
import { bySymbol } from "./symbols.ts";

type Figure = string | number | null | undefined;
const SOURCE = "Robinhood";

/** Ten years, well inside the 5,000 bars that one call may give. */
const HISTORY_DAYS = 3653;

const unknown = (symbol: string): Error =>
  badInput("UNKNOWN_SYMBOL", phrase("source.notListed", { source: SOURCE, symbol }));

/** A daily bar is stamped with its date's midnight in UTC, which is the evening before in New York. */
const dayOfBar = ({ begins_at }: { begins_at: Instant }): Day => begins_at.slice(0, 10);

const startOf = (at: Instant): string => `${addDays(marketDay(at), -HISTORY_DAYS)}T00:00:00Z`;

const rowOf = (day: Day, open: Figure, high: Figure, low: Figure, close: Figure, volume: Figure): Row => {
  const known = (figure: Figure): number | null => (figure === null || figure === undefined ? null : Number(figure));
  return [dayNumber(day), known(open), known(high), known(low), known(close) ?? 0, known(volume)];
};

const wholeHistory = (symbol: string, rows: Row[]): PriceHistory =>
  historyOf(SOURCE, "split-adjusted", symbol, { unit: "USD", timeZone: NEW_YORK, rows: inOrder(rows) });

/** Two vendors' closes differ by less than this, and a split or a spin-off by more. */
const SAME_BASIS = 0.02;

/** Robinhood lists no past dividends or splits. Another source's fit its bars only if both are adjusted alike. */
function withEvents(own: PriceHistory, wider: PriceHistory | null): PriceHistory {
  const first = Math.max(valueAt(own.bars.days, 0), wider ? valueAt(wider.bars.days, 0) : Number.NaN);
  const closeIn = ({ bars }: PriceHistory): number => valueAt(bars.close, countThrough(bars, first) - 1);
  return wider && Math.abs(closeIn(wider) / closeIn(own) - 1) < SAME_BASIS
    ? { ...own, dividends: wider.dividends, splits: wider.splits }
    : { ...own, notes: [{ day: null, text: phrase("source.noDividends") }] };
}

/** The last trade in regular hours. While the market is closed the spread is wide or zero, so there is no ask. */
function quoteOf(symbol: string, row: QuoteRow, at: Instant): Quote {
  if (!row.has_traded || !(Number(row.last_trade_price) > 0))
    throw failed("NO_PRICE", phrase("source.neverTraded", { symbol }));
  const day = marketDay(row.venue_last_trade_time);
  const isEarlier = row.previous_close_date !== null && row.previous_close_date < day;
  return {
    symbol,
    currency: "USD",
    price: row.last_trade_price,
    day,
    calendar: "us",
    at: row.venue_last_trade_time,
    source: SOURCE,
    ask: isOpen(at) && Number(row.ask_price) > 0 ? row.ask_price : null,
    previousClose: isEarlier ? row.adjusted_previous_close : null,
  };
}

async function vixHistory(client: Client, at: Instant): Promise<PriceHistory> {
  const index = (await client.call("get_indexes", { symbols: "VIX" })).indexes.find(({ symbol }) => symbol === "VIX");
  if (!index) throw unknown("^VIX");
  const instrument_ids = [index.id];
  const [{ results }, { quotes }] = await Promise.all([
    client.call("get_index_historicals", { instrument_ids, start_time: startOf(at), interval: "day" }),
    client.call("get_index_quotes", { instrument_ids }),
  ]);
  const past = (results[0]?.bars ?? [])
    .filter((bar) => !bar.interpolated)
    .map((bar) => rowOf(dayOfBar(bar), bar.open_value, bar.high_value, bar.low_value, bar.close_value, null));
  if (past.length === 0) throw unknown("^VIX");
  const latest = quotes.map((quote) => rowOf(marketDay(quote.venue_timestamp), null, null, null, quote.value, null));
  return historyAt(wholeHistory("^VIX", [...latest, ...past]), at);
}

/** US shares and VIX from Robinhood. Yields, currencies and other exchanges come from `elsewhere`. */
export function robinhoodPrices(client: Client, elsewhere: Prices): Prices {
  const fundamentals = fundamentalsOf(client);
  const quoteRow = bySymbol(20, async (symbols) =>
    (await client.call("get_equity_quotes", { symbols })).results.flatMap(({ quote }) => quote ?? []),
  );
  let start_time = "";
  const barsRow = bySymbol(10, async (symbols) => {
    const asked = { symbols, start_time, interval: "day", adjustment_type: "split" };
    return (await client.call("get_equity_historicals", asked)).results;
  });

  async function quote(symbol: string, at: Instant): Promise<Quote> {
    const row = await quoteRow(symbol);
    if (!row) throw unknown(symbol);
    return quoteOf(symbol, row, at);
  }

  /** The bars stop at the last finished day, so the latest is made from the quote and the day's range. */
  async function history(symbol: string, at: Instant): Promise<PriceHistory> {
    start_time = startOf(at);
    const quoted = quote(symbol, at);
    const [found, { day, price }, snapshot, wider] = await Promise.all([
      barsRow(symbol),
      quoted,
      fundamentals(symbol).catch(() => null),
      // The bars are adjusted up to the latest trade, whatever the date asked for.
      quoted.then((latest) => elsewhere.history(symbol, latest.at ?? at)).catch(() => null),
    ]);
    if (!found) throw unknown(symbol);
    const today = snapshot?.market_date === day ? snapshot : null;
    const past = found.bars
      .filter((bar) => !bar.interpolated)
      .map((bar) => rowOf(dayOfBar(bar), bar.open_price, bar.high_price, bar.low_price, bar.close_price, bar.volume));
    // The day's range is from another call than the quote, and may not have caught up with it.
    const range = [today?.high, today?.low, price].map(Number).filter((figure) => figure > 0);
    const latest = rowOf(day, today?.open, Math.max(...range), Math.min(...range), price, today?.volume);
    return historyAt(withEvents(wholeHistory(symbol, [latest, ...past]), wider), at);
  }

  return {
    quote: (symbol, at) => (isListed(symbol) ? quote : elsewhere.quote)(symbol, at),
    history: (symbol, at) =>
      symbol === "^VIX"
        ? vixHistory(client, at).catch(() => elsewhere.history(symbol, at))
        : (isListed(symbol) ? history : elsewhere.history)(symbol, at),
    trySources: elsewhere.trySources,
  };
}
