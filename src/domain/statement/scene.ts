import { dayOfEntry } from "../ledger/entries.ts";
import type { Ratio } from "../market/splits.ts";
import { type Currency, toCents } from "../money/currency.ts";
import { type Decimal, type DecimalText, dec, sum } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import { type Day, dayNumber } from "../time.ts";
import { phrase, type Text } from "../words/phrase.ts";
import type { Holdings } from "./holdings.ts";
import { isCusip } from "./securities.ts";
import type { Dated, Doubt, Move, StatedFact, StatementRow } from "./statement.ts";

/** What the price feed knows of the days of a statement. */
export interface PastPrices {
  /** The close as it traded, on `day` or within the week after it. NaN where there is none. */
  close(symbol: string, day: Day, currency: Currency): number;
  /** The most that a share lost in one session of the week around `day`, and when. NaN where that is not known. */
  fall(symbol: string, day: Day, currency: Currency): { size: number; day: Day };
  splitNear(symbol: string, day: Day): Ratio | undefined;
  /** To the desk's currency. */
  rate(currency: Currency, day: Day): Maybe;
}

/** An entry that a later row may turn out to be the other half of. */
export interface Earlier {
  seq: number;
  entry: Dated;
  /** What the statement's account held of its symbol just before it. Not there until its day has come. */
  held?: Decimal;
  /** What its row was warned of, which no longer holds once it is amended. */
  warning?: Text;
}

/** What a row is read against. */
export interface Scene {
  day: Day;
  /** The label of the account that the rows are of. */
  account?: string;
  holdings: Holdings;
  prices: PastPrices;
  /** Oldest first. */
  actions: Earlier[];
  /** The parent that the owner names for a spun-off symbol. */
  parents: Record<string, string>;
}

/** An earlier entry as it should have been, and the shares that this gives or takes. */
export interface Amendment {
  of: Earlier;
  fact: StatedFact;
  shares: [symbol: string, change: Decimal][];
}

/** What some rows come to together: entries, or the reason why there are none. `day` dates them before the rows. */
export type Settled = { facts: StatedFact[]; amends?: Amendment; warning?: Text; day?: Day } | Doubt;

export type MoveRow = StatementRow & { move: Move };

export const isMove = (row: StatementRow): row is MoveRow => row.move !== undefined;

export const netOf = (rows: MoveRow[]): Decimal => sum(rows.map(({ move }) => move.quantity));

export const daysApart = (one: Day, other: Day): number => Math.abs(dayNumber(one) - dayNumber(other));

/** Brokers post the parts of one event some days apart, and from its date. */
export const EVENT_DAYS = 10;

/** The latest action within `days` of the scene's that passes `test`. */
export const lastAction = (
  { actions, day }: Scene,
  days: number,
  test: (entry: Dated) => boolean,
): Earlier | undefined => actions.findLast(({ entry }) => test(entry) && daysApart(dayOfEntry(entry), day) <= days);

export function lacking({ holdings, account }: Scene, symbol: string, quantity: Decimal | null): Doubt {
  holdings.lack(symbol, quantity);
  if (!isCusip(symbol)) return { reason: phrase("import.notHeld", { symbol }) };
  // As many shares of something else are a hint, and no proof.
  const [ticker, other] = holdings.symbols().filter((each) => quantity?.equals(holdings.quantityOnlyAt(account, each)));
  return { reason: phrase("import.notHeldByNumber", { symbol, ticker: (!other && ticker) || "TICKER" }) };
}

/** Units of `to` for one of `from`. */
export function crossRate({ prices, day }: Scene, from: Currency, to: Currency): Decimal | null {
  const [one, other] = [prices.rate(from, day), prices.rate(to, day)];
  return one && other ? dec(one).dividedBy(other).toSignificantDigits(10) : null;
}

/** Cash for a holding, in the currency that it is held in. `exchange` makes of it the cash that the broker paid. */
export function inHeldCurrency(
  scene: Scene,
  held: Currency,
  amount: Decimal,
  currency: Currency,
): { amount: DecimalText; exchange: StatedFact[] } | Doubt {
  if (held === currency || amount.isZero()) return { amount: amount.toString(), exchange: [] };
  const own = toCents(amount.times(crossRate(scene, currency, held) ?? 0), held);
  if (!own.greaterThan(0)) return { reason: phrase("import.noCrossRate", { currency, held }) };
  const exchange: StatedFact = {
    type: "exchange",
    amount: own.toString(),
    currency: held,
    toAmount: amount.toString(),
    toCurrency: currency,
  };
  return { amount: own.toString(), exchange: [exchange] };
}

/** The cash of an event's rows, and the currency that it came in. Null if it came in two. */
export function cashOf(rows: MoveRow[]): { cash: Decimal; currency: Currency } | null {
  const paid = rows.flatMap(({ facts }) =>
    facts.flatMap((fact) => (fact.type === "unexplained" && fact.amount !== "0" ? fact : [])),
  );
  const currency = paid[0]?.currency ?? rows[0]?.move.currency ?? "";
  return paid.every((fact) => fact.currency === currency)
    ? { cash: sum(paid.map(({ amount }) => amount)), currency }
    : null;
}
