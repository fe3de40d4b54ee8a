import type { Currency } from "../money/currency.ts";
import { Decimal, type DecimalText, dec, sum } from "../money/decimal.ts";
import { type Maybe, minus, plus, times, total } from "../money/unknown.ts";
import type { Side } from "../orders/order.ts";
import type { Day } from "../time.ts";
import type { Text } from "../words/phrase.ts";

export interface Holding {
  symbol: string;
  quantity: DecimalText;
  /** In the holding's own currency. */
  averageCost: DecimalText;
  /** In the base currency. Null with no price or no rate. */
  value: Maybe;
  stale: boolean;
}

export interface WorkingOrder {
  symbol: string;
  side: Side;
  /** What is not yet filled, and for a buy what that would cost in the base currency. */
  quantity: DecimalText;
  value: Maybe;
  /** One of our own stops, which an exit replaces. */
  protective: boolean;
  inDoubt: boolean;
}

/** All that the rulebook knows of the account. Plain JSON, so that a run can freeze it. Money is in `currency`. */
export interface Account {
  id: string;
  /** Its venue's name. */
  broker: string;
  currency: Currency;
  day: Day;
  equity: Maybe;
  cash: Maybe;
  /** The broker's own figure, which already allows for working orders. Null where cash is the only limit. */
  buyingPower: Maybe;
  /** Since the previous close, deposits aside. */
  dayGain: Maybe;
  dayStartEquity: Maybe;
  holdings: Holding[];
  /** Bonds, options, funds with no ticker, and what is owed. They are part of equity, and no cap counts them. */
  untraded?: Holding[];
  working: WorkingOrder[];
  /** Protective stops aside. */
  ordersToday: number;
  lastStopOut: Record<string, Day>;
  /** Why the owner halted the desk. */
  halted: Text | null;
  /** The day's loss reached its cap earlier today. */
  lossHalted: boolean;
  /** Ways in which the books, the broker and the prices disagree. */
  inconsistencies: Text[];
}

/** The account as if a buy were already working, for sizing the next one. */
export function withBuy(account: Account, symbol: string, quantity: DecimalText, value: DecimalText): Account {
  return {
    ...account,
    buyingPower: minus(account.buyingPower, value),
    working: [...account.working, { symbol, side: "buy", quantity, value, protective: false, inDoubt: false }],
    ordersToday: account.ordersToday + 1,
  };
}

/** The account as if a sale had filled, for sizing the buys that follow it. */
export const withSale = (account: Account, symbol: string, value: DecimalText): Account => ({
  ...account,
  cash: plus(account.cash, value),
  buyingPower: plus(account.buyingPower, value),
  holdings: account.holdings.map((held) =>
    held.symbol === symbol ? { ...held, value: minus(held.value, value) } : held,
  ),
});

/** Landing exactly on the cap passes. */
export function dayLossIsOver({ dayGain, dayStartEquity }: Account, cap: DecimalText): boolean {
  const headroom = plus(dayGain, times(dayStartEquity, cap));
  return headroom !== null && dec(dayGain ?? 0).lessThan(0) && dec(headroom).lessThan(0);
}

export const heldIn = ({ holdings }: Account, symbol: string): Decimal =>
  dec(holdings.find((held) => held.symbol === symbol)?.quantity ?? 0);

const workingIn = ({ working }: Account, symbol: string, side: Side): WorkingOrder[] =>
  working.filter((order) => order.symbol === symbol && order.side === side && !order.protective);

export const beingSold = (account: Account, symbol: string): Decimal =>
  sum(workingIn(account, symbol, "sell").map(({ quantity }) => quantity));

export const beingBought = (account: Account, symbol: string): Decimal =>
  sum(workingIn(account, symbol, "buy").map(({ quantity }) => quantity));

/** What is held and not already being sold. */
export const sellable = (account: Account, symbol: string): Decimal =>
  Decimal.max(0, heldIn(account, symbol).minus(beingSold(account, symbol)));

/** The worth of what is held and being bought, as every cap counts it. */
export const exposureTo = (account: Account, symbol: string): Maybe =>
  total(
    [...account.holdings.filter((held) => held.symbol === symbol), ...workingIn(account, symbol, "buy")].map(
      ({ value }) => value,
    ),
  );

/** Cash that is spoken for: what all working buys would cost, and what it would take to close all that is owed. */
export const reservedIn = ({ working, untraded = [] }: Account): Maybe =>
  total([
    ...working.filter(({ side }) => side === "buy").map(({ value }) => value),
    ...untraded.filter(({ quantity }) => quantity.startsWith("-")).map(({ value }) => times(value, -1)),
  ]);

/** The symbols that `maxPositions` and `concentration` bind: all that are held or being bought, target assets apart. */
export function cappedSymbols({ holdings, working }: Account, targets: { symbol: string }[]): Set<string> {
  const symbols = new Set([...holdings, ...working.filter(({ side }) => side === "buy")].map(({ symbol }) => symbol));
  for (const { symbol } of targets) symbols.delete(symbol);
  return symbols;
}
