import type { Currency } from "../../domain/money/currency.ts";
import type { Decimal } from "../../domain/money/decimal.ts";
import type { Doubt } from "../../domain/statement/statement.ts";
import { addDays, isDay } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { DateOrder } from "../tables/dates.ts";

export const NUMBER_FIELDS = [
  "quantity",
  "price",
  "amount",
  /** The cash that moved, where tax was kept back from `amount`. */
  "afterTax",
  /** What the shares, or a payment, came to in the price's currency. */
  "worth",
  "fee",
  "otherFee",
  "withholding",
  "toAmount",
  "rate",
  /** What a holding cost in all, or for each unit. */
  "cost",
  "unitCost",
] as const;
export type NumberField = (typeof NUMBER_FIELDS)[number];

type TextField =
  | "date"
  | "action"
  | "symbol"
  /** The security's own name, which stands in for a symbol that it lacks. */
  | "name"
  | "isin"
  /** `bond`, `option`, `fund` or `other`, where the file says that it is no listed share. */
  | "instrument"
  | "multiplier"
  /** The security that a spin-off or a merger comes of. */
  | "parent"
  | "note"
  | "currency"
  | "priceCurrency"
  | "feeCurrency"
  | "withholdingCurrency"
  | "toCurrency"
  | "rateCurrency"
  /** The currency of its listing, where that is not its price's. */
  | "listedIn"
  | "ratio"
  | "acquired"
  | "lots"
  | "broker"
  /** Which of the owner's accounts, where a file may have several. */
  | "account"
  | "id"
  | "level"
  /** Any text here marks a row that takes back another. */
  | "cancels"
  /** Only the plain CSV has these. */
  | "into"
  | "received"
  | "costShare"
  | "toRate"
  | "fromBroker"
  | "listed"
  | "text";

export type Field = NumberField | TextField;

/** A row's cells by what they mean, trimmed. Several numbers to be added stand on lines of their own. */
export type Fields = Partial<Record<Field, string>>;

/** What a row is. */
export type Kind =
  | "buy"
  | "sell"
  /** It goes the way of its quantity's sign. */
  | "trade"
  /** A sale that opens a position, a buy that closes one, and a sale that only closes one. */
  | "short"
  | "cover"
  | "close"
  /** Of an option, which may also have been assigned or exercised. */
  | "expiry"
  /** Of a bond, or of shares that are bought out. Its quantity leaves, however it is signed. */
  | "redemption"
  /** A plan's trade, whose cash comes from outside or goes there. */
  | "contribution"
  /** Shares that are sold to pay a fee, and shares that are given as a reward. */
  | "feeInShares"
  | "award"
  | "dividend"
  | "reinvested"
  | "interest"
  | "withholding"
  | "fee"
  /** Income of no other kind, such as a rebate. */
  | "other"
  | "capital"
  /** Cash in lieu. */
  | "fraction"
  | "deposit"
  | "withdrawal"
  /** Cash or shares, which go the way of their sign. */
  | "transfer"
  | "in"
  | "out"
  | "opening"
  | "removal"
  | "spinoff"
  /** These give the shares gained or lost, and `ratio` gives the ratio. */
  | "split"
  | "stockDividend"
  | "ratio"
  | "reorganisation"
  | "rename"
  | "exchange"
  | "price"
  /** An entry of the books, written out under its own type. */
  | "entry"
  /** A line of a list of positions. */
  | "holding"
  | "cash";

/** A row under the header that it follows. */
export interface RowRecord {
  line: number;
  layout: Layout;
  fields: Fields;
  /** Why it cannot be read, where that is plain already. */
  doubt?: Doubt;
  /** How many more lines were gathered into it. */
  absorbed?: number;
}

/** One table that a broker exports. Column names are as `columnName` gives them. */
export interface Layout {
  format: string;
  /** The label for its holdings. */
  broker?: string;
  /** The columns that tell its header from any other. A space parts names of which one will do. */
  needs: (string | RegExp)[];
  /** A column that shows the table to be another. */
  never?: RegExp;
  /** Another program's header could have the same names, so its other columns and its rows must bear it out. */
  common?: { ignored: string };
  /** Each field's columns, best first, parted by spaces. */
  columns: Partial<Record<Field, string>>;
  /** An amount and its currency stand under one heading. The second column is known as that heading and a 2. */
  paired?: boolean;
  /** The first pattern that matches the action. */
  kinds: [RegExp, Kind | Doubt][];
  /**
   * `net`: the amount is the cash that moved, fees included. `gross`: fees come on top, and both are signed.
   * `typed`: someone entered it, without signs and before fees.
   */
  amounts: "net" | "gross" | "typed";
  /** A buy's amount is always negative, so one that is not takes a buy back. */
  signed?: boolean;
  currency?: Currency;
  /** Where the broker always writes one order. */
  dateOrder?: DateOrder;
  /** Its symbols lack their exchange, which the currency of their price then suggests. */
  bareSymbols?: boolean;
  /** It states no fee, so the fee is what the amount differs by from quantity times price. */
  impliedFee?: boolean;
  /** Its id names one trade for good, so a later file may correct that trade's figures. */
  corrects?: boolean;
  /** The symbols and names of the funds in which the broker keeps cash. */
  cashFunds?: RegExp;
  /** Where rows repeat one trade at several levels of detail, the first of these that the file has is read. */
  levels?: string[];
  /** The fields that no column gives as they are. `cell` reads any column. */
  derive?(fields: Fields, cell: (names: string) => string, header: string[]): Fields | undefined;
  /** Joins rows that are one event. `read` gives null for a cell that holds no number. */
  gather?(records: RowRecord[], read: (record: RowRecord, field: NumberField) => Decimal | null): RowRecord[];
}

/** Actions that `derive` gives to rows which many brokers have, under words of their own. */
export const DRAFT = "#draft";
export const SWEEP = "#sweep";

export const IS_SWEEP: Doubt = { reason: phrase("row.sweep"), harmless: true };
export const IS_INTERNAL: Doubt = { reason: phrase("row.internal"), harmless: true };
export const MOVES_NOTHING: Doubt = { reason: phrase("row.movesNothing"), harmless: true };

export const SHARED_KINDS: Layout["kinds"] = [
  [/^#draft/, { reason: phrase("row.draft"), harmless: true }],
  [/^#sweep/, IS_SWEEP],
  [/^#internal/, IS_INTERNAL],
];

export const negated = (number = ""): string => (number.startsWith("-") ? number.slice(1) : number && `-${number}`);

export const hasValue = (cell = ""): boolean => /[1-9]/.test(cell);

/** A number in a sentence keeps its decimal point whatever a spreadsheet did to the columns, so it is spelt without one. */
export const fromSentence = (number: string): string =>
  number.replaceAll(",", "").replace(/^(-?\d*)\.(\d+)$/, (_, whole, part) => `${whole}${part}e-${part.length}`);

/** Trackers store the owner's midnight in UTC, which for central Europe is late on the day before. */
export const dayOfTracker = (date = ""): string =>
  /^.{10}T2[23]:00:00(\.0+)?(Z|\+00:00)$/.test(date) && isDay(date.slice(0, 10)) ? addDays(date.slice(0, 10), 1) : date;
