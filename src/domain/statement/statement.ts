import type { BookFact, ImportUndone, Reversal } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Day } from "../time.ts";

type Unsourced<Fact> = Fact extends unknown ? Omit<Fact, "source"> : never;

/** An entry of the books as a file states it. A null `rate` is yet to be looked up. */
export type StatedFact = Unsourced<Exclude<BookFact, Reversal | ImportUndone>>;

/** Shares that come or go with no cash. What that means depends on what is held, and on the day's other rows. */
export interface Move {
  /** `payout` is the cash half of a takeover, and has no quantity. */
  cause: "transfer" | "split" | "reorganisation" | "payout";
  symbol: string;
  /** Negative when they leave. */
  quantity: DecimalText;
  price: DecimalText | null;
  currency: Currency;
  /** A reverse split's new shares replace old ones, so alone they are only half of it. */
  reverse?: boolean;
}

export interface StatementRow {
  line: number;
  day: Day;
  /** What tells it from other rows, however the file spells its dates and numbers. */
  identity: string;
  /** The identity names one row for good, so the same one with other figures is a conflict, not a new row. */
  unique?: boolean;
  facts: StatedFact[];
  move?: Move;
  /** Why only its cash is booked. */
  cashOnly?: string;
  /** What a file without its earlier rows would make of it, so that both give it one id. */
  alone?: StatedFact[];
  /** The currency that the facts' own rates convert to, where the file says. */
  rateCurrency?: Currency;
}

export interface Listed {
  line: number;
  reason: string;
}

/** What a row asks of desk.md's `assets`, and of the targets in rules.md. */
export interface AssetRow {
  line: number;
  symbol: string;
  settings: Record<string, string>;
  target?: { weight: DecimalText; maxOrder: DecimalText | null; currency: Currency };
}

export interface Statement {
  format: string;
  /** The label for holdings that it opens. */
  broker?: string;
  rows: StatementRow[];
  assets: AssetRow[];
  skipped: Listed[];
  warnings: string[];
}

/** Marks the id of an entry that came from a statement's row, and of one that came from a desk's export. */
export const ROW_ID = "row-";
export const OWN_ID = "own-";

export const isDeskId = (id: string): boolean => /^(?:row|own)-[0-9a-f]{20}$/.test(id);

/** A US security's nine-character number, which brokers print where there is no ticker. */
export const isCusip = (symbol: string): boolean => /^\d{3}[0-9A-Z]{5}\d$/.test(symbol);
