import { badInput } from "../errors.ts";
import { priceOf } from "../money/decimal.ts";
import { formatPrice } from "../money/format.ts";
import { shellWord } from "../text.ts";
import { addDays, type Day, dayNumber, dayOf } from "../time.ts";
import { phrase, type Text } from "../words/phrase.ts";
import { beforeDividendAdjustment, moveAt, usualMove } from "./adjustment.ts";
import { isImpossibleMove } from "./bad-bars.ts";
import { countThrough, type Dividend, type PriceHistory, type Split, sliceBars, splitBars, valueAt } from "./bars.ts";
import type { Ratio } from "./splits.ts";
import { BOOKED_WITHIN_DAYS, isSameAction, ratioNear, splitFactorSince, valueOfRatio } from "./splits.ts";
import { mean, median } from "./statistics.ts";
import { dividendColumn } from "./total-return.ts";

export interface PastTrade {
  day: Day;
  price: number;
}

/** What the books saw of a symbol, from when it was bought until none was left. Each list is oldest first. */
export interface Holding {
  trades: PastTrade[];
  /** Its splits and its spin-offs, which have no ratio. */
  actions: { day: Day; ratio: Ratio | null }[];
  dividends: Dividend[];
  /** Null while it is held. */
  closedOn: Day | null;
}

/** As logarithms: a split that no ordinary week hides, and one too small to matter. */
const [CLEAR_SPLIT, SLIGHT_SPLIT] = [0.3, 0.02];
const SLIGHT_SPIN_OFF = 0.05;
const USUAL_RATIOS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 16, 20, 25, 28, 30, 40, 50, 100];
/** Prices adjusted for dividends lie below those that traded, by up to about this much for each year since. */
const [USUAL_YIELD, HIGH_YIELD] = [0.03, 0.08];

/** The bar of a trade's day, and what turns its prices into those that traded. Null if the prices do not cover it. */
function barOf({ bars, splits }: PriceHistory, { day }: PastTrade): { index: number; factor: number } | null {
  const index = countThrough(bars, dayNumber(day)) - 1;
  return dayNumber(day) - valueAt(bars.days, index) <= 4 ? { index, factor: splitFactorSince(splits, day) } : null;
}

/** For each trade that the prices cover, the logarithm of its price over that day's close. */
const gapsOf = (history: PriceHistory, trades: PastTrade[]): number[] =>
  trades.flatMap((trade) => {
    const bar = barOf(history, trade);
    return bar ? Math.log(trade.price / bar.factor / valueAt(history.bars.close, bar.index)) : [];
  });

const noted = (history: PriceHistory, day: Day | null, text: Text): PriceHistory => ({
  ...history,
  notes: [...(history.notes ?? []), { day, text }],
});

/** The history with a split that it did not name. Its first `asTraded` bars are not yet adjusted for it. */
function withSplit(history: PriceHistory, split: Split, asTraded: number): PriceHistory {
  const ratio = valueOfRatio(split);
  const asPaid = ({ day, amount }: Dividend): Dividend => ({
    day,
    amount: asTraded === 0 && day < split.day ? priceOf(Number(amount) * ratio).toString() : amount,
  });
  return {
    ...history,
    bars: asTraded > 0 ? splitBars(history.bars, ratio, asTraded) : history.bars,
    splits: [...history.splits, split].sort((a, b) => a.day.localeCompare(b.day)),
    dividends: history.dividends.map(asPaid),
  };
}

/** The bar within `days` of a split whose move is most like it, if any is. */
function jumpNear({ bars }: PriceHistory, split: Split, days: number): number | null {
  const [size, day] = [Math.log(valueOfRatio(split)), dayNumber(split.day)];
  let [best, least]: [number | null, number] = [null, Math.abs(size) / 3];
  for (let index = countThrough(bars, day - days); index <= countThrough(bars, day + days); index++) {
    const miss = Math.abs(moveAt(bars, index) + size);
    if (miss < least) [best, least] = [index, miss];
  }
  return best;
}

/** `before` are the trades since the split before this one. Their prices tell first, and then a jump in the closes. */
function withBookedSplit(history: PriceHistory, split: Split, before: PastTrade[]): PriceHistory {
  const { symbol, source, bars } = history;
  const size = Math.log(valueOfRatio(split));
  const count = countThrough(bars, dayNumber(split.day) - 1);
  if (count === 0 || Math.abs(size) < SLIGHT_SPLIT) return history;
  const gap = median(gapsOf(history, before.slice(-3)));
  const isTold = (expected: number): boolean => Math.abs(gap - expected) < Math.abs(size) / 3;
  if (isTold(size)) return withSplit(history, split, 0);

  const isSpanned = count < bars.days.length;
  const isClear = isSpanned && (Math.abs(size) >= CLEAR_SPLIT || Math.abs(size) > 12 * usualMove(bars));
  const jump = isClear ? jumpNear(history, split, isTold(0) ? 45 : BOOKED_WITHIN_DAYS) : null;
  if (jump !== null) return withSplit(history, split, jump);
  const about = { symbol, source, ratio: `${split.to}:${split.from}`, day: split.day };
  if (isTold(0))
    return isClear
      ? noted(history, split.day, phrase("market.splitNotInPrices", about))
      : withSplit(history, split, count);
  if (isClear) return withSplit(history, split, 0);
  const untold = phrase("market.basisUntold", about);
  if (!isSpanned) throw badInput("UNKNOWN_BASIS", untold);
  return noted({ ...history, bars: sliceBars(bars, count, bars.days.length) }, null, untold);
}

/**
 * The books have no ratio for a spin-off, nor for a split that came after a sale. Trades that all lie as far from the
 * prices, and by `least` or more, tell it.
 */
function withSplitOfTrades(history: PriceHistory, day: Day, trades: PastTrade[], least: number): PriceHistory {
  const gaps = gapsOf(history, trades.slice(-5));
  const gap = median(gaps);
  const isAgreed = gaps.length >= Math.min(2, trades.length) && gaps.every((each) => Math.abs(each - gap) < 0.15);
  if (!isAgreed || !(Math.abs(gap) >= least)) return history;
  const ratio = ratioNear(Math.exp(gap), 0.03, 2) ?? { to: Math.exp(gap).toPrecision(3), from: "1" };
  return withSplit(history, { day, to: ratio.to, from: ratio.from }, 0);
}

/** The ratio of a split that would put a trade within its day's prices, when dividends alone could not. */
function missingRatio(history: PriceHistory, trade: PastTrade): number | undefined {
  const bar = barOf(history, trade);
  if (!bar) return undefined;
  const { days, high, low, close } = history.bars;
  const { index } = bar;
  const [least, most] = [
    trade.price / bar.factor / valueAt(high, index),
    trade.price / bar.factor / valueAt(low, index),
  ];
  const years = (valueAt(days, days.length - 1) - valueAt(days, index)) / 365;
  // Round prices that never move are twice or a part of one another by mere chance.
  const isStill =
    least === most && [index - 1, index + 1].every((near) => (close[near] ?? close[index]) === close[index]);
  if (most < 1)
    return isStill
      ? undefined
      : USUAL_RATIOS.slice(1)
          .map((ratio) => 1 / ratio)
          .find((ratio) => ratio >= least * 0.995 && ratio <= most * 1.005);
  if (most < (isStill ? 2.9 : 1.9) * (1 + HIGH_YIELD) ** years) return undefined;
  return USUAL_RATIOS.findLast((ratio) => ratio <= most * 1.01 && ratio >= least / 1.01 / (1 + USUAL_YIELD) ** years);
}

/** Prices in other shares than those held would misstate the holding several times over, and fire its stop. */
function checkShares(history: PriceHistory, { trades, actions }: Holding): void {
  const { symbol, source } = history;
  // A split of 1:1 is the owner's word that the quantity is right.
  const vouched = actions.findLast(({ ratio }) => ratio && valueOfRatio(ratio) === 1)?.day ?? "";
  const trade = trades.find((each) => each.day > vouched && barOf(history, each));
  const found = trade && missingRatio(history, trade);
  if (!trade || !found) return;
  const ratio = found > 1 ? `${found}:1` : `1:${Math.round(1 / found)}`;
  const about = { symbol, source, day: trade.day, price: formatPrice(trade.price), ratio };
  throw badInput(
    "UNKNOWN_BASIS",
    ratio.includes("100")
      ? phrase("market.otherUnit", about)
      : phrase("market.otherShares", { ...about, word: shellWord(symbol) }),
  );
}

/** Trades that lie above their days' ranges by just the dividends booked since show prices adjusted for those. */
function withBookedDividends(history: PriceHistory, holdings: Holding[]): PriceHistory {
  const lastDay = dayOf(valueAt(history.bars.days, history.bars.days.length - 1));
  const dividends = holdings.flatMap((holding) => holding.dividends).filter(({ day }) => day <= lastDay);
  if (dividends.length === 0) return history;
  const paying = { ...history, dividends };
  const unadjusted = { ...paying, bars: beforeDividendAdjustment(history.bars, dividendColumn(paying)) };
  const trades = holdings.flatMap((holding) => holding.trades).slice(-100);
  const misfit = (tried: PriceHistory): number => mean(gapsOf(tried, trades).map(Math.abs));
  return misfit(history) > 0.002 && misfit(unadjusted) < misfit(history) / 2 ? unadjusted : history;
}

/** Books whose trades are all at split-adjusted prices are in today's shares already, so no split since is theirs. */
function inBooksShares(history: PriceHistory, holdings: Holding[]): PriceHistory {
  const trades = holdings.flatMap((holding) => holding.trades);
  const sizeSince = ({ day }: PastTrade): number => Math.log(splitFactorSince(history.splits, day));
  const isAdjusted = (trade: PastTrade): boolean =>
    gapsOf(history, [trade]).every((gap) => Math.abs(gap + sizeSince(trade)) < Math.abs(sizeSince(trade)) / 3);
  const first = trades.find((trade) => barOf(history, trade));
  const isBooked = holdings.some(({ actions }) => actions.some(({ ratio }) => ratio && valueOfRatio(ratio) !== 1));
  const isBeforeSplit = (trade: PastTrade): boolean => Math.abs(sizeSince(trade)) >= CLEAR_SPLIT;
  if (!first || isBooked || !isBeforeSplit(first) || !trades.filter(isBeforeSplit).every(isAdjusted)) return history;
  const later = history.splits.filter(({ day }) => day > first.day);
  return {
    ...history,
    splits: history.splits.filter(({ day }) => day <= first.day),
    dividends: history.dividends.map(({ day, amount }) => ({
      day,
      amount: priceOf(Number(amount) / splitFactorSince(later, day)).toString(),
    })),
  };
}

/**
 * A file's history, with what only the books can tell of its basis: which splits its prices are adjusted for, and
 * whether for dividends. It refuses where they show that the prices are in other shares than those held.
 */
export function withBookedBasis(given: PriceHistory, holdings: Holding[]): PriceHistory {
  const namesNoSplits = given.splits.length === 0;
  let history = inBooksShares(given, holdings);
  for (const holding of holdings.toReversed()) {
    const { trades, actions, closedOn } = holding;
    const between = (from = "", to = "9999"): PastTrade[] => trades.filter(({ day }) => day > from && day < to);
    if (namesNoSplits && closedOn)
      history = withSplitOfTrades(history, addDays(closedOn, 1), between(actions.at(-1)?.day), CLEAR_SPLIT);
    for (const [at, { day, ratio }] of [...actions.entries()].reverse()) {
      if (given.splits.some((split) => isSameAction(split.day, day))) continue;
      const before = between(actions[at - 1]?.day, day);
      history = ratio
        ? withBookedSplit(history, { day, to: ratio.to, from: ratio.from }, before)
        : withSplitOfTrades(history, day, before, SLIGHT_SPIN_OFF);
    }
    if (namesNoSplits && !closedOn) checkShares(history, holding);
  }
  return given.dividends.length === 0 ? withBookedDividends(history, holdings) : history;
}

/** A note for the latest day on which a file with no splits opens as if it had one. It may also be a crash. */
export function withSuspectedSplit(history: PriceHistory): PriceHistory {
  const { symbol, source, bars } = history;
  if (/^\^|=/.test(symbol)) return history;
  for (let index = bars.days.length - 1; index > 0; index--) {
    const fall = valueAt(bars.close, index - 1) / valueAt(bars.open, index);
    const ratio = (fall > 1.9 || fall < 1 / 1.9) && !isImpossibleMove(fall) && ratioNear(fall, 0.035, 1);
    if (!ratio) continue;
    const day = dayOf(valueAt(bars.days, index));
    return noted(
      history,
      day,
      phrase("market.suspectedSplit", { symbol, source, day, ratio: `${ratio.to}:${ratio.from}` }),
    );
  }
  return history;
}
