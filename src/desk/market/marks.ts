import { DeskError } from "../../domain/errors.ts";
import type { Books } from "../../domain/ledger/books.ts";
import { bookWorth } from "../../domain/ledger/books.ts";
import type { Marks, Rate } from "../../domain/ledger/marks.ts";
import type { Quote } from "../../domain/market/bars.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import type { Currency } from "../../domain/money/currency.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Instant } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { findRate } from "./rates.ts";

/** The feed's quote, unless the owner recorded a later price. */
async function quoteFor(desk: Desk, books: Books, symbol: string, at: Instant): Promise<Quote | DeskError> {
  const fed = await desk.prices.quote(symbol, at).catch((error: unknown) => {
    if (error instanceof DeskError) return error;
    throw error;
  });
  const recorded = books.recordedPrices[symbol];
  const feed = fed instanceof DeskError ? null : fed;
  // The owner's date may be ahead of New York's, and what they recorded this morning counts at once.
  if (!recorded || (recorded.day > marketDay(at) && recorded.at > at) || (feed && feed.day >= recorded.day)) return fed;
  const previousClose = feed?.currency === recorded.currency ? feed.price : recorded.price;
  return { symbol, ...recorded, ask: null, previousClose, calendar: "weekdays", at: null };
}

function rateFor(desk: Desk, books: Books, currency: Currency, at: Instant, pairs: Quote[] = []): Promise<Rate | null> {
  async function quote(symbol: string): Promise<Quote | null> {
    const found = await quoteFor(desk, books, symbol, at);
    if (found instanceof DeskError) return null;
    pairs.push(found);
    return found;
  }
  return findRate(quote, currency, desk.settings.currency, at);
}

/** The rate to the base currency for an entry made at `at`. A stale one would misstate its cost for good. */
export async function rateToBase(desk: Desk, currency: Currency, at: Instant): Promise<Maybe> {
  if (currency === desk.settings.currency) return "1";
  const rate = await rateFor(desk, (await desk.journal.read()).books, currency, at);
  return rate && !rate.stale ? rate.value : null;
}

/** Prices and rates for all that the books hold, and for `symbols`. `failures` says why a quote is missing. */
export async function readMarks(
  desk: Desk,
  books: Books,
  symbols: string[],
): Promise<Marks & { failures: Record<string, DeskError> }> {
  const at = desk.clock.now();
  const tradedToday = books.latest.day === marketDay(at) ? Object.keys(books.latest.shares) : [];
  const quotes: Marks["quotes"] = {};
  const failures: Record<string, DeskError> = {};
  // A bond's or a fund's name may be some share's ticker, so no feed is asked for it.
  const wanted = [...new Set([...Object.keys(books.positions), ...tradedToday, ...symbols])].filter(
    (symbol) => !books.positions[symbol]?.instrument,
  );
  const found = await Promise.all(
    wanted.map(async (symbol) => [symbol, await quoteFor(desk, books, symbol, at)] as const),
  );
  for (const [symbol, quote] of found) {
    if (quote instanceof DeskError) failures[symbol] = quote;
    else quotes[symbol] = quote;
  }
  const recorded = Object.keys(books.positions).flatMap((symbol) => bookWorth(books, symbol) ?? []);
  const priced = [...Object.values(quotes), ...Object.values(books.positions), ...recorded].map(
    ({ currency }) => currency,
  );
  const currencies = [...new Set([desk.settings.currency, ...Object.keys(books.cash), ...priced])];
  const pairs: Quote[] = [];
  const rates = await Promise.all(
    currencies.map(async (currency) => [currency, await rateFor(desk, books, currency, at, pairs)] as const),
  );
  return { at, quotes, rates: Object.fromEntries(rates), pairs, failures };
}
