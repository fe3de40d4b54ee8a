import { type BookEntry, type BookEntryOf, dayOfEntry } from "../ledger/entries.ts";
import type { Posting, Sale } from "../ledger/posting.ts";
import { type Decimal, dec } from "../money/decimal.ts";
import { type Maybe, minus, plus, times } from "../money/unknown.ts";
import { dayNumber } from "../time.ts";

type Trade = BookEntryOf<"trade">;

const OPTION = /^(.+)\d{6}([CP])(\d{8})$/;

/** An option that is assigned on a Friday may bring its shares after a long weekend. */
const DELIVERY_DAYS = 4;

/** Whether `trade` is of the option's shares, at its strike, and goes the way that closing the option would take it. */
function delivers(trade: Trade, closing: Trade): boolean {
  const [, root, right, thousandths = "0"] = OPTION.exec(closing.symbol) ?? [];
  const bringsShares = (right === "C") === (closing.side === "sell");
  return (
    trade.symbol.replace(/[.-]/g, "") === root &&
    (trade.side === "buy") === bringsShares &&
    // A statement with no column for fees leaves them in the price.
    dec(thousandths).dividedBy(1000).minus(trade.price).abs().lessThan("0.01")
  );
}

/**
 * By a trade in shares, the options that were exercised or assigned to make it. The books close such an option at 0,
 * as they do one that expired, so only the trade at the strike beside it tells the two apart.
 */
export function exercisesIn(
  entries: readonly BookEntry[],
  isSecurity: (symbol: string) => boolean,
): Map<BookEntry, Trade[]> {
  const found = new Map<BookEntry, Trade[]>();
  const trades = entries.filter((entry) => entry.type === "trade");
  const spare = new Map<Trade, Decimal>();
  const spareOf = (trade: Trade): Decimal => spare.get(trade) ?? dec(trade.quantity);
  for (const [at, closing] of trades.entries()) {
    if (closing.amount !== "0" || !OPTION.test(closing.symbol)) continue;
    const shares = dec(closing.quantity).times(closing.instrument?.multiplier ?? 100);
    const trade = nearby(trades, at).find((each) => delivers(each, closing) && !spareOf(each).lessThan(shares));
    if (!trade || !isSecurity(trade.symbol)) continue;
    spare.set(trade, spareOf(trade).minus(shares));
    found.set(trade, [...(found.get(trade) ?? []), closing]);
  }
  return found;
}

/** The trades around a closing, as far as it can be moved without passing another of its option. */
function nearby(trades: Trade[], at: number): Trade[] {
  const closing = trades[at] as Trade;
  const day = dayNumber(dayOfEntry(closing));
  return [-1, 1].flatMap((step) => {
    const passed: Trade[] = [];
    for (let index = at + step; trades[index]; index += step) {
      const trade = trades[index] as Trade;
      if (Math.abs(dayNumber(dayOfEntry(trade)) - day) > DELIVERY_DAYS) break;
      if (trade.symbol === closing.symbol && trade.amount !== "0") break;
      passed.push(trade);
    }
    return passed;
  });
}

/** What the options gained, in the base currency, joins the proceeds of the trade just posted, or comes off its basis. */
export function addPremium({ books }: Posting, { symbol, seq }: Trade, sale: Sale | undefined, premium: Maybe): void {
  if (sale) {
    const proceeds = plus(times(sale.proceeds, sale.rate), premium);
    Object.assign(sale, proceeds === null ? { rate: null } : { proceeds, rate: "1" });
    return;
  }
  const position = books.positions[symbol];
  if (!position) return;
  position.lots = position.lots.map((lot) =>
    lot.seq === seq ? { ...lot, baseCost: minus(lot.baseCost, premium) } : lot,
  );
  position.baseCost = minus(position.baseCost, premium);
}
