import type { Dice } from "./dice.ts";

// The simulated world counts in whole cents and milliseconds, apart from the desk's decimals and calendar.

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Midnight in New York on a Monday, with eight weeks of summer time and no holiday to follow. */
const FIRST_DAY = Date.parse("2025-07-07T04:00:00Z");
const OPENS = 9.5 * HOUR;
const CLOSES = 16 * HOUR;

export const SYMBOLS = ["ACME", "BOLT", "CRUX", "DYNE"] as const;

export const dayAt = (time: number): number => Math.floor((time - FIRST_DAY) / DAY);
export const openOf = (day: number): number => FIRST_DAY + day * DAY + OPENS;
export const closeOf = (day: number): number => FIRST_DAY + day * DAY + CLOSES;
const DATES = Array.from({ length: 56 }, (_, day) => new Date(openOf(day)).toISOString().slice(0, 10));
export const dateOf = (day: number): string => DATES[day] ?? "";
const isWeekend = (day: number): boolean => day % 7 >= 5;

/** The day of the session in progress, or else of the next. */
export function comingSession(time: number): number {
  let day = dayAt(time);
  while (isWeekend(day) || time >= closeOf(day)) day++;
  return day;
}

export const isOpenAt = (time: number): boolean => time >= openOf(comingSession(time));

export const dollars = (cents: number): string => String(cents / 100);

export const centsOf = (price: string | null): number | null =>
  price === null ? null : Math.round(Number(price) * 100);

/** The only ratio of a split here. */
export const SPLIT = 2;

export interface Market {
  now: number;
  /** The day of the latest session to have opened. */
  session: number;
  prices: Record<string, number>;
  /** Of each earlier session, in today's shares. */
  closes: Record<string, { day: number; price: number }[]>;
  /** Each with the shares that the account held before it. */
  splits: { symbol: string; at: number; held: number }[];
}

export function openMarket(dice: Dice): Market {
  const session = dice.between(1, 4);
  const prices = Object.fromEntries(SYMBOLS.map((symbol) => [symbol, dice.between(2000, 9000)]));
  const now = dice.chance(0.25) ? closeOf(session) - dice.between(1, 90) * SECOND : openOf(session) + HOUR;
  const earlier = (price: number): Market["closes"][string] =>
    Array.from({ length: session }, (_, day) => ({ day, price }));
  const closes = Object.fromEntries(SYMBOLS.map((symbol) => [symbol, earlier(prices[symbol] ?? 0)]));
  return { now, session, prices, closes, splits: [] };
}

/** Each session's close, or its latest price. */
export const closesOf = ({ closes, session, prices }: Market, symbol: string): Market["closes"][string] => [
  ...(closes[symbol] ?? []),
  { day: session, price: prices[symbol] ?? 0 },
];

/** How many of today's shares one share at `time` has become. */
export const sharesSince = ({ splits }: Market, symbol: string, time: number): number =>
  SPLIT ** splits.filter((split) => split.symbol === symbol && split.at > time).length;

export function setTime(market: Market, time: number): void {
  market.now = time;
  const day = dayAt(time);
  if (day === market.session || isWeekend(day) || time < openOf(day)) return;
  for (const symbol of SYMBOLS) market.closes[symbol] = closesOf(market, symbol);
  market.session = day;
}

/** Mostly a drift, and now and then a fall through every stop. */
export function movePrices({ prices, now }: Market, dice: Dice): void {
  if (!isOpenAt(now)) return;
  const fall = dice.chance(0.12) ? dice.between(40, 160) : 0;
  for (const [symbol, price] of Object.entries(prices))
    prices[symbol] = Math.round(price * (1 + (dice.between(-15, 25) - fall) / 1000));
}
