import { causeOf } from "../../../domain/errors.ts";
import type { Split } from "../../../domain/market/bars.ts";
import { marketDay, sessionOn } from "../../../domain/market/calendar.ts";
import { NEW_YORK } from "../../../domain/market/listing.ts";
import { dec, priceOf } from "../../../domain/money/decimal.ts";
import { addDays, type Day, dayNumber, instantOf } from "../../../domain/time.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { inOrder, type PriceSource, type Row, type Series } from "../../prices/sources/source.ts";
import { isListed, theirSymbol } from "../us-symbols.ts";
import { allPages } from "./client.ts";
import { ALPACA, askData } from "./data-service.ts";
import type { DataAccess } from "./keys.ts";
import * as replies from "./replies.ts";

const FIRST_DAY: Day = "2016-01-01";
/** The free plan has the whole market's trades once they are 15 minutes old. */
const DELAY_MS = 16 * 60_000;
/** Actions are picked by the day that they are processed, which for a dividend is its pay date. */
const PAID_WITHIN_DAYS = 120;
const TYPES = "forward_split,reverse_split,stock_dividend,cash_dividend,spin_off";

/** Finished sessions only: a delayed bar would pass for the price now. */
async function readBars(access: DataAccess, symbols: string, since: Day): Promise<Row[]> {
  const path = "/v2/stocks/bars";
  const query = {
    symbols,
    timeframe: "1Day",
    start: `${since}T00:00:00Z`,
    feed: "sip",
    adjustment: "raw",
    limit: "10000",
  };
  const settled = instantOf(Date.now() - DELAY_MS);
  const pages = await allPages(
    path,
    (page_token) => askData(access, path, replies.bars, { ...query, page_token }),
    (page) => page.next_page_token,
  );
  return inOrder(
    pages
      .flatMap(({ bars }) => bars?.[symbols] ?? [])
      // A bar is stamped with New York's midnight, which falls on the same date in UTC.
      .filter(
        ({ t }) =>
          t.slice(0, 10) < addDays(settled.slice(0, 10), -1) || (sessionOn(t.slice(0, 10))?.close ?? "") <= settled,
      )
      .map(({ t, o, h, l, c, v }): Row => [dayNumber(t.slice(0, 10)), o, h, l, c, v]),
  );
}

async function readActions(
  access: DataAccess,
  symbol: string,
  rows: Row[],
  since: Day,
): Promise<Pick<Series, "splits" | "dividends" | "notes">> {
  const [path, today] = ["/v1/corporate-actions", marketDay(instantOf(Date.now()))];
  const query = {
    symbols: symbol,
    types: TYPES,
    start: addDays(since, -7),
    end: addDays(today, PAID_WITHIN_DAYS),
    limit: "1000",
  };
  const pages = await allPages(
    path,
    (page_token) => askData(access, path, replies.corporateActions, { ...query, page_token }),
    (page) => page.next_page_token,
  );
  const all = pages.map(({ corporate_actions }) => corporate_actions);
  const isOurs = (row: { symbol: string; ex_date: Day }): boolean =>
    row.symbol === symbol && row.ex_date >= since && row.ex_date <= today;
  const splits: Split[] = [
    ...all
      .flatMap(({ forward_splits, reverse_splits }) => [...forward_splits, ...reverse_splits])
      .filter(isOurs)
      .map(({ ex_date: day, new_rate, old_rate }) => ({ day, to: `${new_rate}`, from: `${old_rate}` })),
    ...all
      .flatMap(({ stock_dividends }) => stock_dividends)
      .filter(isOurs)
      .map(({ ex_date: day, rate }) => ({ day, to: dec(rate).plus(1).toString(), from: "1" })),
  ];
  const notes: Series["notes"] = [];
  // As other feeds do, a spin-off is given as a split by the fall in price.
  for (const { source_symbol, new_symbol, ex_date: day, new_rate, source_rate } of all.flatMap(
    ({ spin_offs }) => spin_offs,
  )) {
    if (!isOurs({ symbol: source_symbol, ex_date: day })) continue;
    const closeIn = (bars: Row[]): number => bars.find(([number]) => number === dayNumber(day))?.[4] ?? Number.NaN;
    const factor = 1 + (closeIn(await readBars(access, new_symbol, day)) * new_rate) / source_rate / closeIn(rows);
    if (factor > 1) splits.push({ day, to: `${Math.round(factor * 10_000)}`, from: "10000" });
    else notes.push({ day, text: phrase("alpaca.spinOffUnpriced", { symbol, into: new_symbol, day }) });
  }
  const dividends = all
    .flatMap(({ cash_dividends }) => cash_dividends)
    .filter(isOurs)
    .map(({ ex_date: day, rate, currency }) => ({
      day,
      amount: priceOf(rate).toString(),
      currency: currency ?? undefined,
    }));
  const byDay = (a: { day: Day }, b: { day: Day }): number => a.day.localeCompare(b.day);
  // A split that is listed twice would be applied twice.
  const once = [...new Map(splits.map((split) => [JSON.stringify(split), split])).values()];
  return { splits: once.sort(byDay), dividends: dividends.sort(byDay), notes };
}

/** US shares and funds from 2016, at each day's end. */
export const alpacaSource = (access: DataAccess): PriceSource => ({
  service: ALPACA,
  basis: "as-traded",
  isLive: false,
  sample: "SPY",
  covers: isListed,
  lacks: () => access.keys().then((keys) => !keys && phrase("alpaca.dataNeedsKeys"), causeOf),
  async download(symbol, given) {
    const [ticker, since] = [theirSymbol(symbol), given ?? FIRST_DAY];
    const rows = await readBars(access, ticker, since);
    if (rows.length === 0) return null;
    return { unit: "USD", timeZone: NEW_YORK, rows, ...(await readActions(access, ticker, rows, since)) };
  },
});
