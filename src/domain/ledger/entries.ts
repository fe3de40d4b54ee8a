import { marketDay } from "../market/calendar.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Side } from "../orders/order.ts";
import type { Stamp } from "../stamp.ts";
import type { Day, Instant } from "../time.ts";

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
  /** Its date for the owner, where that is not New York's date at `effectiveAt`. Read it with `dayOfEntry`. */
  day?: Day;
  /** The import that brought it. An `import-undone` takes back all that carry its id, reversals included. */
  importId?: string;
  /** Entries that it stands in for, in the first one's place. Reversing or undoing it brings them back. */
  replaces?: number[];
}

export const INSTRUMENT_KINDS = ["bond", "option", "fund", "other"] as const;

/** Something owned that is no listed share. The desk never trades it, and with no price it stands at cost. */
export interface Instrument {
  /** A bill is a bond, and a `fund` is one with no ticker. */
  kind: (typeof INSTRUMENT_KINDS)[number];
  /** One unit is worth its price times this: 100 for a US option, 0.01 for a bond counted by its face value. */
  multiplier: DecimalText;
  name?: string;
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

export interface PickedLot {
  day: Day;
  quantity: DecimalText;
}

export interface Trade extends InCurrency {
  type: "trade";
  side: Side;
  symbol: string;
  quantity: DecimalText;
  price: DecimalText;
  /** What changed hands before the fee: quantity times price and any multiplier, to the cent. */
  amount: DecimalText;
  fee: DecimalText;
  /** How a sale picks its lots. It is kept here so that changing the setting never rewrites the past. */
  lots?: LotMethod;
  /** The lots that the owner named or the broker says went, by the day that each was bought. They come before `lots`. */
  picked?: PickedLot[];
  orderId?: string;
  /** Not stored: the fold takes it from the order's ticket. */
  strategy?: string;
  stopOut?: boolean;
  broker?: string;
  /** A redemption is a sale, and an option that expires or is assigned is closed at 0. */
  instrument?: Instrument;
  /** A sale that may take the holding below zero: a short sale or a written option. Any buy covers that first. */
  short?: boolean;
}

export interface Income extends InCurrency {
  type: "income";
  /** `other` is income of another kind, such as a lending fee. Any kind may be negative, as a correction. */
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
  instrument?: Instrument;
  /** They are owed, not owned, and `price` is what each brought in. */
  short?: boolean;
}

/** Shares that leave with no cash moving and no gain, as to an account outside the desk. */
export interface Removal extends Sourced {
  type: "removal";
  symbol: string;
  quantity: DecimalText;
}

/** What a spin-off and a merger share: new shares that take over cost, with the old lots' dates. */
interface Successor {
  /**
   * The fraction of the old shares' cost that goes to the new ones: by market value, or the issuer's figure. Null when
   * neither is known: the cost then stays with the company that goes on, and `status` asks for the figure.
   */
  costShare: DecimalText | null;
  /** Where the new shares are held in another currency: which, and how many of it for one of the old. */
  converted?: { currency: Currency; rate: DecimalText };
}

/** `to` shares of `into` for every `from` of `symbol`, which are kept. Like a split, it covers every account. */
export interface SpinOff extends Sourced, Successor {
  type: "spin-off";
  symbol: string;
  into: string;
  to: DecimalText;
  from: DecimalText;
}

/**
 * `quantity` of `symbol` is given up for `received` of `into`, for `amount` in cash, or for both. The cost that does not
 * go to the new shares is sold for the cash, so `costShare` is 1 with no cash and 0 with no shares.
 */
export interface Merger extends InCurrency, Successor {
  type: "merger";
  symbol: string;
  quantity: DecimalText;
  into?: string;
  received: DecimalText;
  amount: DecimalText;
  /** The new shares have a ticker. Without this, a fund that has none merges into another like it. */
  listed?: boolean;
}

/** A change of ticker, in every account. */
export interface Rename extends Sourced {
  type: "rename";
  symbol: string;
  into: string;
  /** A fund that had no ticker is given one, and is priced by the feed from here on. */
  listed?: boolean;
}

/** The fraction of a share that an action left, sold for `amount`. */
export interface CashInLieu extends InCurrency {
  type: "cash-in-lieu";
  symbol: string;
  quantity: DecimalText;
  amount: DecimalText;
}

/** Cash that lowers the cost of each share alike. What goes past a lot's cost is a gain. */
export interface ReturnOfCapital extends InCurrency {
  type: "return-of-capital";
  symbol: string;
  amount: DecimalText;
}

/** A dividend of `amount`, all of which but `withholding` bought `quantity` more. No cash moves. */
export interface Reinvestment extends InCurrency {
  type: "reinvestment";
  symbol: string;
  quantity: DecimalText;
  amount: DecimalText;
  withholding: DecimalText;
  broker?: string;
}

/** `quantity` more shares for nothing. The holding's cost spreads over them, and its dates stay. */
export interface StockDividend extends Sourced {
  type: "stock-dividend";
  symbol: string;
  quantity: DecimalText;
}

/** Shares that go from one of the desk's own accounts to another. Their lots stay as they are. */
export interface Transfer extends Sourced {
  type: "transfer";
  symbol: string;
  quantity: DecimalText;
  fromBroker?: string;
  broker: string;
}

/**
 * A statement's row that was not understood. Its cash is booked, as neither income nor money paid in, and `status` shows
 * it until another entry `replaces` it or it is reversed.
 */
export interface Unexplained extends InCurrency {
  type: "unexplained";
  /** The row's own words. */
  text: string;
  /** Negative when cash left, and 0 when none moved. */
  amount: DecimalText;
  symbol?: string;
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

/**
 * The books fold as if the earlier entries whose `importId` is `of` had never been made. An import of format 1 has no
 * such mark, so `replaces` lists its entries.
 */
export interface ImportUndone extends Sourced {
  type: "import-undone";
  of: string;
}

type CorporateAction =
  StockSplit | SpinOff | Merger | Rename | CashInLieu | ReturnOfCapital | Reinvestment | StockDividend;

/** The books family of journal entries. */
export type BookFact =
  | CashMovement
  | Trade
  | Income
  | Fee
  | Exchange
  | Opening
  | Removal
  | Transfer
  | CorporateAction
  | Unexplained
  | RecordedPrice
  | Reversal
  | ImportUndone;

export type BookEntry = BookFact & Stamp;

export type BookEntryOf<Type extends BookFact["type"]> = Extract<BookEntry, { type: Type }>;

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
  "spin-off": true,
  merger: true,
  rename: true,
  "cash-in-lieu": true,
  "return-of-capital": true,
  reinvestment: true,
  "stock-dividend": true,
  transfer: true,
  unexplained: true,
  "import-undone": true,
};

type AnyEntry = Stamp & { type: string };

export const isBookEntry = (entry: AnyEntry): entry is BookEntry => entry.type in BOOK_TYPES;

export const dayOfEntry = (entry: { day?: Day; effectiveAt: Instant }): Day =>
  entry.day ?? marketDay(entry.effectiveAt);

/** It changes which earlier entries count. */
export const takesBack = (entry: BookFact): boolean =>
  entry.type === "reversal" || entry.type === "import-undone" || entry.replaces !== undefined;

/** The book entries, as written, without those of imports that were undone. Reversed ones are among them. */
export function withoutUndone(entries: readonly AnyEntry[]): BookEntry[] {
  const booked = entries.filter(isBookEntry);
  const undoneAt = new Map<string | undefined, number>();
  const undone = booked.filter((entry) => entry.type === "import-undone");
  for (const { of, seq } of undone) undoneAt.set(of, seq);
  const listed = new Set(undone.flatMap(({ replaces }) => replaces ?? []));
  return booked.filter(
    ({ type, importId, seq }) => type !== "import-undone" && seq > (undoneAt.get(importId) ?? 0) && !listed.has(seq),
  );
}

const placeOf = ({ seq, replaces }: BookEntry): number => replaces?.[0] ?? seq;

/** The entries that count, in the order the books take them: by effective time, then as written. */
export function effectiveEntries(entries: readonly AnyEntry[]): BookEntry[] {
  const booked = withoutUndone(entries);
  const gone = new Set<number>();
  for (const entry of booked) if (entry.type === "reversal") gone.add(entry.of).add(entry.seq);
  for (const seq of booked.flatMap(({ seq, replaces }) => (replaces && !gone.has(seq) ? replaces : []))) gone.add(seq);
  return booked
    .filter(({ seq }) => !gone.has(seq))
    .sort((a, b) =>
      a.effectiveAt === b.effectiveAt ? placeOf(a) - placeOf(b) : a.effectiveAt < b.effectiveAt ? -1 : 1,
    );
}

/** It waits for the owner: a row that was not understood, or an action whose division of cost is not known. */
export const isUnsettled = (entry: BookEntry): entry is BookEntryOf<"unexplained" | "spin-off" | "merger"> =>
  entry.type === "unexplained" || ("costShare" in entry && entry.costShare === null);
