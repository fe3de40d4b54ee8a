import type { BookFact, ImportUndone, Instrument, Reversal } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Day, Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";

type Unsourced<Fact> = Fact extends unknown ? Omit<Fact, "source"> : never;

/** An entry of the books as a file states it. A null `rate` is yet to be looked up. */
export type StatedFact = Unsourced<Exclude<BookFact, Reversal | ImportUndone>>;

/** An entry that is in the journal, or is about to be. */
export type Dated = BookFact & { effectiveAt: Instant };

/** A row that is no whole event. What it means depends on what is held, and on the rows near it. */
export interface Move {
  /** `payout` is the cash half of a takeover, and `fraction` is cash in lieu. `expiry` closes an option. */
  cause: "transfer" | "split" | "reorganisation" | "spin-off" | "expiry" | "payout" | "fraction";
  symbol: string;
  /** Negative when they leave. */
  quantity: DecimalText;
  price: DecimalText | null;
  currency: Currency;
  /** What the row's words add to its cause. A reverse split's new shares replace old ones, so alone they are half of it. */
  called?: "reverse" | "dividend" | "rename";
  /** The security that it comes of, where the row says. */
  parent?: string;
  instrument?: Instrument;
}

/** Why a row is booked as not understood, or not at all. */
export interface Doubt {
  reason: Text;
  /** Nothing is lost with it, so it does not wait for the owner. */
  harmless?: boolean;
}

export interface StatementRow {
  line: number;
  day: Day;
  /** What tells it from other rows, however the file spells its dates and numbers. */
  identity: string;
  /** The identity names one row for good. The same one with other figures is a conflict, or the broker's correction. */
  unique?: "conflict" | "correction";
  /** Those of a move are what is booked if nothing can be made of it: its cash, unexplained. */
  facts: StatedFact[];
  move?: Move;
  /** Why it is not understood. */
  doubt?: Text;
  /** It takes back the trade that its facts describe. Where only a sign says so, `otherwise` is what else it could be. */
  cancels?: { otherwise?: StatedFact[]; warning?: Text };
  /** The id that it has if it books again a trade which the row before it cancelled. */
  rebookedAs?: string;
  /** What the row says beside its facts, for those who know the books and the market. */
  trait?: Trait;
  /** The currency that the facts' own rates convert to, where the file says. */
  rateCurrency?: Currency;
  /** Neither it nor its format names a currency. */
  currencyAssumed?: boolean;
  /** How many more lines of the file are part of it. */
  absorbed?: number;
}

/**
 * `covers`: a buy that only closes what is owed. `transfers`: shares that may be of the desk's other account.
 * `byMarket`: an action whose cost divides by market value. `perShare`: a reinvestment whose price may be the dividend
 * per share. `atMarket`: a holding whose cost is not given.
 */
export type Trait = "covers" | "transfers" | "byMarket" | "perShare" | "atMarket";

export interface Listed {
  line: number;
  reason: Text;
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
  warnings: Text[];
  /** The tickers that the file itself shows for securities which some rows name by number. */
  tickers?: Record<string, string>;
}

/** The format of a list of what is held, whose rows are openings and deposits. */
export const POSITIONS = "positions";

/** Marks the id of an entry that came from a statement's row, and of one that came from a desk's export. */
export const ROW_ID = "row-";
export const OWN_ID = "own-";

export const isDeskId = (id: string): boolean => /^(?:row|own)-[0-9a-f]{20}$/.test(id);

export const isImported = ({ externalId }: BookFact): boolean => externalId?.startsWith(ROW_ID) ?? false;

export const unexplained = (text: string, amount: DecimalText, currency: Currency, symbol?: string): StatedFact => ({
  type: "unexplained",
  text,
  amount,
  currency,
  rate: null,
  ...(symbol && { symbol }),
});
