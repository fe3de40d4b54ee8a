import type { Currency } from "../money/currency.ts";
import { type DecimalText, dec, type Numeric, sum } from "../money/decimal.ts";
import { type Maybe, minus, plus, times, total } from "../money/unknown.ts";
import type { Stamp } from "../stamp.ts";
import type { Day } from "../time.ts";
import { phrase, type Text } from "../words/phrase.ts";
import type { Books, Fault } from "./books.ts";
import type { Instrument, LotMethod, PickedLot } from "./entries.ts";
import type { Lot, Position } from "./lots.ts";
import { takePicked } from "./lots.ts";
import { afterSale } from "./stakes.ts";

/** What one disposal realized. `gain` is in the holding's currency; `baseGain` includes `currencyGain`. */
export interface Sale {
  seq: number;
  day: Day;
  symbol: string;
  currency: Currency;
  /** A `cover` closes what was owed, so its quantity, proceeds and lots are negative. */
  cause: "sale" | "cover" | "merger" | "cash-in-lieu" | "return-of-capital";
  instrument: Instrument | null;
  quantity: DecimalText;
  proceeds: DecimalText;
  /** To the base currency, on its day. */
  rate: Maybe;
  gain: DecimalText;
  baseGain: Maybe;
  currencyGain: Maybe;
  /** The proceeds fall to them by quantity. */
  lots: Lot[];
}

/** A fold in progress. It changes only its own copies. */
export interface Posting {
  books: Books;
  /** The date of the entry in hand. */
  day: Day;
  /** Only the last day's moves are kept, for the day's gain. */
  isLastDay: boolean;
  copied: Set<Position>;
  faults: Fault[];
  onSale?: (sale: Sale) => void;
}

/** The part of an entry that names a holding. */
export type About = Stamp & { symbol: string };

export function fault(
  posting: Posting,
  { seq, symbol }: About,
  code: Fault["code"],
  message: Text,
  shortfall: Maybe = null,
): void {
  posting.faults.push({ seq, code, subject: symbol, shortfall, message });
}

/** The position as this fold's own copy. */
export function positionOf({ books, copied }: Posting, symbol: string): Position | undefined {
  const position = books.positions[symbol];
  if (!position || copied.has(position)) return position;
  const copy = { ...position, lots: [...position.lots] };
  copied.add(copy);
  books.positions[symbol] = copy;
  return copy;
}

/** The position that an action changes. It is a fault if there is none. */
export function heldFor(posting: Posting, entry: About): Position | undefined {
  const position = positionOf(posting, entry.symbol);
  if (!position) fault(posting, entry, "NOT_HELD", phrase("fault.notHeld", { symbol: entry.symbol, day: posting.day }));
  return position;
}

export function checkCurrency(posting: Posting, entry: About, currency: Currency): void {
  const { symbol } = entry;
  const held = posting.books.positions[symbol]?.currency ?? currency;
  if (held !== currency)
    fault(posting, entry, "CURRENCY_MISMATCH", phrase("fault.currency", { symbol, held, currency }));
}

/** The position that shares arrive in, which is opened if need be. */
export function positionFor(posting: Posting, { symbol, seq, effectiveAt }: About, currency: Currency): Position {
  const position = positionOf(posting, symbol) ?? {
    symbol,
    currency,
    broker: null,
    instrument: null,
    quantity: "0",
    cost: "0",
    baseCost: "0",
    lots: [],
    stakes: {},
    splits: [],
    reshapes: [],
    openedSeq: seq,
    openedAt: effectiveAt,
    lastTradeDay: posting.day,
    lastDividendDay: null,
  };
  posting.copied.add(position);
  posting.books.positions[symbol] = position;
  return position;
}

/** Counts shares that came or went today for something in return, so that the day's gain can leave them out. */
export function noteTraded({ books, isLastDay }: Posting, symbol: string, change: Numeric): void {
  const { shares } = books.latest;
  if (isLastDay && !books.positions[symbol]?.instrument)
    shares[symbol] = dec(shares[symbol] ?? 0)
      .plus(change)
      .toString();
}

/** Takes shares out of a holding, or off what is owed if `quantity` is negative. Null when there were fewer. */
export function release(
  posting: Posting,
  entry: About & { lots?: LotMethod; picked?: PickedLot[]; strategy?: string; broker?: string },
  quantity: DecimalText,
): Lot[] | null {
  const { books, day } = posting;
  const { symbol } = entry;
  const position = positionOf(posting, symbol);
  const held = position?.quantity ?? "0";
  const isSameSide = position !== undefined && held.startsWith("-") === quantity.startsWith("-");
  const lots = isSameSide ? takePicked(position, quantity, entry.lots ?? "fifo", entry.picked, entry.broker) : [];
  if (position) {
    position.lastTradeDay = day;
    position.stakes = afterSale(position.stakes, entry.strategy, quantity, position.quantity);
    if (position.quantity === "0") delete books.positions[symbol];
  }
  const shortfall = dec(quantity)
    .abs()
    .minus(isSameSide ? dec(held).abs() : 0);
  if (shortfall.lessThanOrEqualTo(0)) return lots;
  fault(posting, entry, "OVERSELL", phrase("fault.oversold", { quantity, symbol, day, held }), shortfall.toString());
  return null;
}

/** Books the gain of lots that went for `proceeds`. With no lots to tell their cost, gains are unknown from here on. */
export function realize(
  { books, day, onSale }: Posting,
  { seq, symbol, currency, rate }: About & { currency: Currency; rate: Maybe },
  { cause, instrument, proceeds, lots }: Pick<Sale, "cause" | "instrument" | "proceeds"> & { lots: Lot[] | null },
): void {
  const before = books.realized[symbol] ?? { gain: "0", currencyGain: "0", sales: 0 };
  const sales = before.sales + 1;
  if (!lots) {
    books.realized[symbol] = { gain: null, currencyGain: null, sales };
    return;
  }
  const cost = sum(lots.map((lot) => lot.cost));
  const baseCost = total(lots.map((lot) => lot.baseCost));
  const gain = cost.negated().plus(proceeds).toString();
  const baseGain = minus(times(proceeds, rate), baseCost);
  const currencyGain = minus(times(cost, rate), baseCost);
  books.realized[symbol] = {
    gain: plus(before.gain, baseGain),
    currencyGain: plus(before.currencyGain, currencyGain),
    sales,
  };
  if (!onSale) return;
  const quantity = sum(lots.map((lot) => lot.quantity)).toString();
  onSale({
    seq,
    day,
    symbol,
    currency,
    cause,
    instrument,
    quantity,
    proceeds,
    rate,
    gain,
    baseGain,
    currencyGain,
    lots,
  });
}
