import { type DecimalText, dec, sum } from "../money/decimal.ts";
import { type Maybe, minus, plus, times, total } from "../money/unknown.ts";
import type { Day } from "../time.ts";
import type { Fault, Posting } from "./books.ts";
import type { BookEntry } from "./entries.ts";
import { addLot, type Lot, type Position, splitLots, splitQuantity, takeLots } from "./lots.ts";
import { afterSale, withPurchase } from "./stakes.ts";

type Of<Type> = Extract<BookEntry, { type: Type }>;

/** What one sale realized. `gain` is in the trade's currency; `baseGain` includes `currencyGain`. */
export interface Sale {
  seq: number;
  day: Day;
  symbol: string;
  currency: string;
  quantity: DecimalText;
  proceeds: DecimalText;
  gain: DecimalText;
  baseGain: Maybe;
  currencyGain: Maybe;
  lots: Lot[];
}

/** The position as this fold's own copy. */
function positionOf({ books, copied }: Posting, symbol: string): Position | undefined {
  const position = books.positions[symbol];
  if (!position || copied.has(position)) return position;
  const copy = { ...position, lots: [...position.lots] };
  copied.add(copy);
  books.positions[symbol] = copy;
  return copy;
}

function fault(
  posting: Posting,
  entry: { seq: number; symbol: string },
  code: Fault["code"],
  message: string,
  shortfall: Maybe = null,
): void {
  posting.faults.push({ seq: entry.seq, code, subject: entry.symbol, shortfall, message });
}

function checkCurrency(posting: Posting, entry: Of<"trade" | "opening">): void {
  const held = posting.books.positions[entry.symbol]?.currency ?? entry.currency;
  if (held === entry.currency) return;
  fault(
    posting,
    entry,
    "CURRENCY_MISMATCH",
    `${entry.symbol} is held in ${held}, so it cannot be booked in ${entry.currency}.`,
  );
}

function acquire(posting: Posting, entry: Of<"trade" | "opening">): void {
  const { books } = posting;
  const { symbol, currency, seq, quantity } = entry;
  const { day } = books.latest;
  const position = positionOf(posting, symbol) ?? {
    ...{ symbol, currency, broker: null, quantity: "0", cost: "0", baseCost: "0", lots: [], stakes: {}, splits: [] },
    ...{ openedSeq: seq, openedAt: entry.effectiveAt, lastTradeDay: day, lastDividendDay: null },
  };
  const cost = (
    entry.type === "trade" ? dec(entry.amount).plus(entry.fee) : dec(quantity).times(entry.price)
  ).toString();
  const acquired = entry.type === "opening" ? entry.acquired : undefined;
  addLot(position, { seq, day: acquired ?? day, quantity, cost, baseCost: times(cost, entry.rate) });
  if (entry.type === "trade" && entry.strategy)
    position.stakes = withPurchase(position.stakes, entry.strategy, {
      quantity,
      price: entry.price,
      since: entry.effectiveAt,
    });
  books.positions[symbol] = Object.assign(position, { lastTradeDay: day, broker: entry.broker ?? position.broker });
}

/** The lots that left, or null when fewer shares were held than the entry takes. */
function release(posting: Posting, entry: Of<"trade" | "removal">): Lot[] | null {
  const { books } = posting;
  const { symbol, quantity } = entry;
  const position = positionOf(posting, symbol);
  const held = position?.quantity ?? "0";
  const lots = position ? takeLots(position, quantity, (entry.type === "trade" && entry.lots) || "fifo") : [];
  if (position) {
    position.lastTradeDay = books.latest.day;
    position.stakes = afterSale(
      position.stakes,
      entry.type === "trade" ? entry.strategy : undefined,
      quantity,
      position.quantity,
    );
  }
  if (position?.quantity === "0") delete books.positions[symbol];
  const shortfall = dec(quantity).minus(held);
  if (shortfall.lessThanOrEqualTo(0)) return lots;
  const message = `${quantity} ${symbol} would leave on ${books.latest.day}, when ${held} are held.`;
  fault(posting, entry, "OVERSELL", message, shortfall.toString());
  return null;
}

function sell(posting: Posting, entry: Of<"trade">): void {
  const { books } = posting;
  const { seq, symbol, currency, quantity, rate } = entry;
  const { day } = books.latest;
  const lots = release(posting, entry);
  if (entry.stopOut) books.lastStopOut[symbol] = day;
  if (!lots) {
    Object.assign(books, { realizedGain: null, realizedCurrencyGain: null });
    return;
  }
  const proceeds = dec(entry.amount).minus(entry.fee).toString();
  const cost = sum(lots.map((lot) => lot.cost));
  const baseCost = total(lots.map((lot) => lot.baseCost));
  const gain = cost.negated().plus(proceeds).toString();
  const baseGain = minus(times(proceeds, rate), baseCost);
  const currencyGain = minus(times(cost, rate), baseCost);
  books.realizedGain = plus(books.realizedGain, baseGain);
  books.realizedCurrencyGain = plus(books.realizedCurrencyGain, currencyGain);
  if (gain.startsWith("-")) books.lastLoss[symbol] = day;
  posting.onSale?.({ seq, day, symbol, currency, quantity, proceeds, gain, baseGain, currencyGain, lots });
}

function split(posting: Posting, entry: Of<"split">): void {
  const { latest, recordedPrices } = posting.books;
  const { symbol, to, from } = entry;
  const position = positionOf(posting, symbol);
  if (!position) {
    fault(posting, entry, "NOT_HELD", `${symbol} is not held on ${latest.day}, so there is nothing to split.`);
    return;
  }
  splitLots(position, to, from);
  position.splits = [...position.splits, { at: entry.effectiveAt, to, from }];
  const [traded, recorded] = [latest.shares[symbol], recordedPrices[symbol]];
  if (traded) latest.shares[symbol] = splitQuantity(traded, to, from);
  if (recorded && recorded.day < latest.day) {
    recordedPrices[symbol] = { ...recorded, price: splitQuantity(recorded.price, from, to) };
  }
}

/** What an entry does to holdings. */
export function postShares(posting: Posting, entry: BookEntry): void {
  const { latest, recordedPrices } = posting.books;
  if (entry.type === "trade" || entry.type === "opening") checkCurrency(posting, entry);
  if (entry.type === "trade") {
    const traded = dec(latest.shares[entry.symbol] ?? 0);
    latest.shares[entry.symbol] = (
      entry.side === "buy" ? traded.plus(entry.quantity) : traded.minus(entry.quantity)
    ).toString();
    (entry.side === "buy" ? acquire : sell)(posting, entry);
  } else if (entry.type === "opening") acquire(posting, entry);
  else if (entry.type === "removal") release(posting, entry);
  else if (entry.type === "split") split(posting, entry);
  else if (entry.type === "price") {
    recordedPrices[entry.symbol] = { price: entry.price, currency: entry.currency, day: latest.day };
  } else if (entry.type === "income" && entry.kind === "dividend" && entry.symbol) {
    const position = positionOf(posting, entry.symbol);
    if (position) position.lastDividendDay = latest.day;
  }
}
