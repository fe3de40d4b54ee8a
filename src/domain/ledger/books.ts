import type { Currency } from "../money/currency.ts";
import { type Decimal, type DecimalText, dec } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Day, Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import type { BookEntryOf, BookFact } from "./entries.ts";
import type { Position } from "./lots.ts";

export interface Books {
  cash: Record<Currency, DecimalText>;
  positions: Record<string, Position>;
  /** In the base currency, the part that came from exchange rates included. */
  realizedGain: Maybe;
  realizedCurrencyGain: Maybe;
  /** The same two for each symbol, and how many sales made them. */
  realized: Record<string, { gain: Maybe; currencyGain: Maybe; sales: number }>;
  recordedPrices: Record<string, { price: DecimalText; currency: Currency; day: Day; at: Instant }>;
  lastStopOut: Record<string, Day>;
  /** What waits for the owner: rows not understood, and actions whose division of cost is not known. */
  unsettled: BookEntryOf<"unexplained" | "spin-off" | "merger">[];
  /** What the latest day's trades, income and fees moved, from which its gain follows, and its deposits apart. */
  latest: {
    day: Day;
    cash: Record<Currency, DecimalText>;
    flows: Record<Currency, DecimalText>;
    shares: Record<string, DecimalText>;
    /** What they added to the worth of holdings that no feed prices. */
    unlisted: Record<Currency, DecimalText>;
  };
  through: Instant;
}

/** Something that cannot have happened. The fold goes on, so that every fault is reported at once. */
export interface Fault {
  seq: number;
  code: "OVERDRAWN" | "OVERSELL" | "NOT_HELD" | "CURRENCY_MISMATCH";
  /** The symbol or currency, and by how much it falls short. */
  subject: string;
  shortfall: DecimalText | null;
  message: Text;
}

export const quietDay = (day: Day): Books["latest"] => ({ day, cash: {}, flows: {}, shares: {}, unlisted: {} });

export const EMPTY_BOOKS: Books = {
  cash: {},
  positions: {},
  realizedGain: "0",
  realizedCurrencyGain: "0",
  realized: {},
  recordedPrices: {},
  lastStopOut: {},
  unsettled: [],
  latest: quietDay(""),
  through: "",
};

export const heldQuantity = (books: Books, symbol: string): Decimal => dec(books.positions[symbol]?.quantity ?? 0);

/** What a holding that no feed prices stands at, in its own currency: its recorded price, or else its cost. */
export function bookWorth(
  { positions, recordedPrices }: Books,
  symbol: string,
): { amount: Decimal; currency: Currency } | null {
  const [position, recorded] = [positions[symbol], recordedPrices[symbol]];
  if (!position?.instrument) return null;
  const { currency, quantity, cost, instrument } = position;
  return recorded
    ? { amount: dec(recorded.price).times(quantity).times(instrument.multiplier), currency: recorded.currency }
    : { amount: dec(cost), currency };
}

/** Every symbol that an entry names. */
export const symbolsOf = (entry: BookFact): string[] =>
  "symbol" in entry && entry.symbol
    ? "into" in entry && entry.into
      ? [entry.symbol, entry.into]
      : [entry.symbol]
    : [];
