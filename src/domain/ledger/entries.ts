import type { Entry, Stamp } from "../entry.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Side } from "../orders/order.ts";
import type { Day } from "../time.ts";

export const LOT_METHODS = ["fifo", "highest", "average"] as const;
export type LotMethod = (typeof LOT_METHODS)[number];

/** When a desk's opening cash takes effect: before every date that it could be asked about. */
export const OPENING_TIME = "1970-01-02T17:00:00.000Z";

interface Sourced {
  /** `owner`, `broker`, `schedule`, or a statement's format. What a broker reports is booked even if it overdraws. */
  source: string;
  /** The source's own id for it. */
  externalId?: string;
  note?: string;
}

interface InCurrency extends Sourced {
  currency: Currency;
  /** Units of the base currency for one of `currency` on that date. Null when it could not be found. */
  rate: DecimalText | null;
}

export interface CashMovement extends InCurrency {
  type: "deposit" | "withdrawal";
  amount: DecimalText;
}

export interface Trade extends InCurrency {
  type: "trade";
  side: Side;
  symbol: string;
  quantity: DecimalText;
  price: DecimalText;
  /** What changed hands before the fee: quantity times price, to the cent. */
  amount: DecimalText;
  fee: DecimalText;
  /** How a sale picks its lots. It is kept here so that changing the setting never rewrites the past. */
  lots?: LotMethod;
  orderId?: string;
  /** Not stored: the fold takes it from the order's ticket. */
  strategy?: string;
  stopOut?: boolean;
  broker?: string;
}

export interface Income extends InCurrency {
  type: "income";
  /** `other` is cash from something we do not model, such as an option. Any kind may be negative, as a correction. */
  kind: "dividend" | "interest" | "other";
  symbol?: string;
  /** Before withholding. */
  amount: DecimalText;
  withholding: DecimalText;
}

export interface Fee extends InCurrency {
  type: "fee";
  symbol?: string;
  amount: DecimalText;
}

export interface StockSplit extends Sourced {
  type: "split";
  symbol: string;
  to: DecimalText;
  from: DecimalText;
}

export interface Exchange extends Sourced {
  type: "exchange";
  amount: DecimalText;
  currency: Currency;
  toAmount: DecimalText;
  toCurrency: Currency;
}

/** Shares that arrive with no cash moving. `price` is their cost per unit. */
export interface Opening extends InCurrency {
  type: "opening";
  symbol: string;
  quantity: DecimalText;
  price: DecimalText;
  /** When they were bought, if earlier than the entry. */
  acquired?: Day;
  broker?: string;
}

/** Shares that leave with no cash moving and no gain, as in a transfer to another account. */
export interface Removal extends Sourced {
  type: "removal";
  symbol: string;
  quantity: DecimalText;
}

export interface RecordedPrice extends Sourced {
  type: "price";
  symbol: string;
  price: DecimalText;
  currency: Currency;
}

/** The books fold as if entry `of` had never been made. */
export interface Reversal extends Sourced {
  type: "reversal";
  of: number;
}

/** The books family of journal entries. */
export type BookFact =
  CashMovement | Trade | Income | Fee | StockSplit | Exchange | Opening | Removal | RecordedPrice | Reversal;

export type BookEntry = BookFact & Stamp;

const BOOK_TYPES: Record<BookFact["type"], true> = {
  deposit: true,
  withdrawal: true,
  trade: true,
  income: true,
  fee: true,
  split: true,
  exchange: true,
  opening: true,
  removal: true,
  price: true,
  reversal: true,
};

export const isBookEntry = (entry: Entry): entry is BookEntry => entry.type in BOOK_TYPES;

/** The entries that count, in the order the books take them: by effective time, then as written. */
export function effectiveEntries(entries: readonly Entry[]): BookEntry[] {
  const booked = entries.filter(isBookEntry);
  const reversed = new Set(booked.flatMap((entry) => (entry.type === "reversal" ? entry.of : [])));
  return booked
    .filter((entry) => entry.type !== "reversal" && !reversed.has(entry.seq))
    .sort((a, b) => (a.effectiveAt === b.effectiveAt ? a.seq - b.seq : a.effectiveAt < b.effectiveAt ? -1 : 1));
}
