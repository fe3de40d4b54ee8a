import { checkCurrency } from "../desk/books/book.ts";
import type { Desk } from "../desk/desk.ts";
import { oddPriceWatch } from "../desk/import/odd-prices.ts";
import { closeNear, readHistories } from "../desk/import/past-prices.ts";
import { DeskError } from "../domain/errors.ts";
import { groupsOf } from "../domain/groups.ts";
import { type BookEntry, type BookEntryOf, dayOfEntry } from "../domain/ledger/entries.ts";
import type { PriceHistory } from "../domain/market/bars.ts";
import { Holdings } from "../domain/statement/holdings.ts";
import type { PastPrices } from "../domain/statement/scene.ts";
import { shellWord } from "../domain/text.ts";
import type { Misreading } from "./misreadings.ts";

/** One payment of this part of a holding's worth is seldom a dividend. */
const LARGE_PAYOUT = 0.04;

/** A price this near the market's, in another currency, is the market's own. */
const SAME_PRICE = 0.04;

/** Rows with no currency were booked in the desk's. */
function wrongCurrency({ settings }: Desk, trades: BookEntryOf<"trade">[], history: PriceHistory): Misreading[] {
  const { symbol, currency } = history;
  const isMarkets = trades.every(
    (trade) =>
      trade.source === "plain" &&
      trade.currency === settings.currency &&
      Math.abs(Number(trade.price) / closeNear(history, dayOfEntry(trade)) - 1) < SAME_PRICE,
  );
  if (!isMarkets || currency === settings.currency || settings.assets[symbol]) return [];
  return [{ kind: "currency", entries: trades, commands: [`record currency ${shellWord(symbol)} ${currency}`] }];
}

/** A return of capital, or a dividend that bought shares, was booked as a dividend in cash. Only its size can show it. */
function largePayouts(old: BookEntry[], all: BookEntry[], close: PastPrices["close"]): Misreading[] {
  const [holdings, suspects] = [new Holdings("never"), new Set(old)];
  // Shares may be sold between a dividend's date and its payment, so it is set against the most that were held.
  const most = new Map<string, number>();
  return all.flatMap((entry): Misreading | [] => {
    holdings.post(entry);
    if ("quantity" in entry)
      most.set(entry.symbol, Math.max(holdings.quantity(entry.symbol).toNumber(), most.get(entry.symbol) ?? 0));
    if (entry.type !== "income" || entry.kind !== "dividend" || entry.source === "plain") return [];
    const { symbol = "", currency, amount } = entry;
    const held = holdings.of(symbol);
    if (!suspects.has(entry) || held?.currency !== currency) return [];
    const quantity = Math.max(held.quantity.toNumber(), most.get(symbol) ?? 0);
    const worth = quantity * (close(symbol, dayOfEntry(entry), currency) || Number(held.lastPrice));
    return Number(amount) / worth > LARGE_PAYOUT ? { kind: "payout", entries: [entry], commands: [] } : [];
  });
}

async function unknownCurrencies(desk: Desk, old: BookEntry[]): Promise<Misreading[]> {
  const found: Misreading[] = [];
  for (const [code, entries] of groupsOf(old, (entry) => ("currency" in entry ? entry.currency : null)))
    await checkCurrency(desk, code).catch(() => found.push({ kind: "noCurrency", entries, commands: [] }));
  return found;
}

/** What only prices can show of the entries of format 1's imports. */
export async function marketMisreadingsIn(desk: Desk, old: BookEntry[], all: BookEntry[]): Promise<Misreading[]> {
  const traded = groupsOf(
    old.filter((entry) => entry.type === "trade"),
    ({ symbol }) => symbol,
  );
  const histories = await readHistories(desk, new Set(traded.map(([symbol]) => symbol)));
  const historyOf = (symbol: string): PriceHistory | undefined => {
    const history = histories.get(symbol);
    return history instanceof DeskError ? undefined : history;
  };
  const close: PastPrices["close"] = (symbol, day, currency) => {
    const history = historyOf(symbol);
    return history?.currency === currency ? closeNear(history, day) : Number.NaN;
  };
  const marketFor = oddPriceWatch({ close }, [all]);
  const ofTrades = traded.flatMap(([symbol, trades]): Misreading[] => {
    const history = historyOf(symbol);
    const odd = trades.filter((trade) => marketFor(trade, dayOfEntry(trade)));
    if (odd.length > 0) return [{ kind: "price", entries: odd, commands: [] }];
    return history ? wrongCurrency(desk, trades, history) : [];
  });
  return [...ofTrades, ...largePayouts(old, all, close), ...(await unknownCurrencies(desk, old))];
}
