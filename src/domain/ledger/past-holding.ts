import type { Currency } from "../money/currency.ts";
import { type Decimal, dec, type Numeric, ZERO } from "../money/decimal.ts";
import { splitQuantity } from "./lots.ts";
import { growthOf } from "./returns.ts";

/** A price in the base currency, as it traded, and the day that it is from. */
export interface Mark {
  day: number;
  value: number;
}

export interface PastMarket {
  feed(symbol: string): (day: number) => Mark | null;
  /** To the base currency. NaN when unknown. */
  rate(currency: Currency, day: number): number;
  isWatchOnly(symbol: string): boolean;
}

/** A price that the books themselves witness, for days that a feed does not cover. */
interface Witnessed {
  day: number;
  price: number;
  currency: Currency;
  recorded?: boolean;
}

/** One holding, followed from day to day without its lots. Values are floats in the base currency, and NaN is unknown. */
export class PastHolding {
  readonly symbol: string;
  readonly watchOnly: boolean;
  quantity: Decimal = ZERO;
  witnessed: Witnessed | null = null;
  /** What it stands at, where no feed prices it. */
  standing: { amount: number; currency: Currency } | null = null;
  /** What today brought: the worth of what was added, money put in and taken out, and income less fees. */
  today = { added: 0, paidIn: 0, paidOut: 0, earned: 0 };
  profit = 0;
  growth = 1;
  /** It was held, or paid something, within the period. */
  counts = false;
  private units = 0;
  private lastValue = 0;
  private readonly market: PastMarket;
  private readonly feed: (day: number) => Mark | null;

  constructor(symbol: string, market: PastMarket) {
    this.symbol = symbol;
    this.market = market;
    this.feed = market.feed(symbol);
    this.watchOnly = market.isWatchOnly(symbol);
  }

  price(day: number): number {
    const [fed, known] = [this.feed(day), this.witnessed];
    if (fed && fed.day >= (known?.day ?? 0)) return fed.value;
    return known ? known.price * this.market.rate(known.currency, day) : Number.NaN;
  }

  value(day: number): number {
    if (this.standing) return this.standing.amount * this.market.rate(this.standing.currency, day);
    return this.units === 0 ? 0 : this.units * this.price(day);
  }

  add(quantity: Numeric): void {
    this.quantity = this.quantity.plus(quantity);
    this.units = this.quantity.toNumber();
    // What is owed has no money in it to earn a return on.
    if (this.units < 0) this.growth = Number.NaN;
  }

  /** Takes shares out, or off what is owed. */
  reduce(quantity: Numeric): void {
    this.add(this.units < 0 ? quantity : dec(quantity).negated());
  }

  split(to: Numeric, from: Numeric): void {
    this.add(dec(splitQuantity(this.quantity, to, from)).minus(this.quantity));
  }

  /** Money, or the worth of shares, that went into it. What came out is negative. */
  pay(amount: number): void {
    if (amount < 0) this.today.paidOut -= amount;
    else this.today.paidIn += amount;
  }

  /** Counts the time since it was last closed. Nothing moved before today, so the days between need no closing. */
  close(value: number): void {
    const { added, paidIn, paidOut, earned } = this.today;
    const [equity, flow] = [value + earned, paidIn - paidOut];
    this.profit += equity - flow - this.lastValue;
    this.growth *= growthOf({ equity, flow, paidOut, beforeFlow: equity - added }, this.lastValue);
    this.counts ||= value !== 0 || paidIn + paidOut !== 0 || earned !== 0;
    this.lastValue = value;
    this.today = { added: 0, paidIn: 0, paidOut: 0, earned: 0 };
  }

  /** Begins the period at `day`'s close. */
  restart(day: number): void {
    this.lastValue = this.value(day);
    this.profit = 0;
    this.growth = this.units < 0 ? Number.NaN : 1;
    this.counts = this.units !== 0;
  }
}
