import type { Currency } from "../money/currency.ts";
import { type Decimal, type DecimalText, dec } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Day, Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import type { BookEntryOf } from "./entries.ts";
import type { Position } from "./lots.ts";

export interface Books {
  cash: Record<Currency, DecimalText>;
  positions: Record<string, Position>;
  /** In the base currency, the part that came from exchange rates included. */
  realizedGain: Maybe;
  realizedCurrencyGain: Maybe;
  recordedPrices: Record<string, { price: DecimalText; currency: Currency; day: Day }>;
  lastStopOut: Record<string, Day>;
  lastLoss: Record<string, Day>;
  /** What waits for the owner: rows not understood, and actions whose division of cost is not known. */
  unsettled: BookEntryOf<"unexplained" | "spin-off" | "merger">[];
  /** What the latest day's trades, income and fees moved, from which its gain follows, and its deposits apart. */
  latest: {
    day: Day;
    cash: Record<Currency, DecimalText>;
    flows: Record<Currency, DecimalText>;
    shares: Record<string, DecimalText>;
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

export const EMPTY_BOOKS: Books = {
  cash: {},
  positions: {},
  realizedGain: "0",
  realizedCurrencyGain: "0",
  recordedPrices: {},
  lastStopOut: {},
  lastLoss: {},
  unsettled: [],
  latest: { day: "", cash: {}, flows: {}, shares: {} },
  through: "",
};

export const heldQuantity = (books: Books, symbol: string): Decimal => dec(books.positions[symbol]?.quantity ?? 0);
