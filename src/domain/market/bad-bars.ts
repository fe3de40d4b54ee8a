import { badInput } from "../errors.ts";
import { formatPrice } from "../money/format.ts";
import { dayNumber, dayOf } from "../time.ts";
import { phrase } from "../words/phrase.ts";
import {
  type Bars,
  countThrough,
  type Dividend,
  filterBars,
  type PriceHistory,
  type PriceNote,
  valueAt,
} from "./bars.ts";
import { splitFactorSince } from "./splits.ts";

/** No price is this many times the day before's. AAPL's worst day halved it. */
const IMPOSSIBLE_MOVE = 40;
/** A new level that has lasted this many bars is taken as the true one. */
const SETTLED_BARS = 20;
const SHOWN_DAYS = 3;

export const isImpossibleMove = (ratio: number): boolean => ratio >= IMPOSSIBLE_MOVE || ratio <= 1 / IMPOSSIBLE_MOVE;

/** What turns a price at `ratio` times its due into the right unit: pence for pounds, or the reverse. Else NaN. */
function unitFactor(ratio: number): number {
  if (ratio > 70 && ratio < 140) return 0.01;
  return ratio > 1 / 140 && ratio < 1 / 70 ? 100 : Number.NaN;
}

const PRICES = ["open", "high", "low", "close"] as const;

/** The positions of the bars with each fault. */
type Faults = Record<"outside" | "offLevel" | "repaired", Set<number>>;

/** The close of a rate or a future is fixed at another time than its range, and may lie well outside it. */
const slackOf = (symbol: string): number => (/=[XF]$/.test(symbol) ? 0.05 : 0.005);

/** Most histories have nothing to mend, and this is all that they cost. */
function isSpotless({ open, high, low, close }: Bars): boolean {
  for (let index = 0, previous = valueAt(close, 0); index < close.length; index++) {
    const first = valueAt(open, index);
    const last = valueAt(close, index);
    const top = valueAt(high, index);
    const bottom = valueAt(low, index);
    const isInRange = first <= top && last <= top && first >= bottom && last >= bottom;
    if (!isInRange || isImpossibleMove(top / bottom) || isImpossibleMove(last / previous)) return false;
    previous = last;
  }
  return true;
}

/** Brings a bar's prices into its close's unit, and widens its range to hold the open and a rounded close. */
function mendBar(bars: Bars, index: number, slack: number, faults: Faults): void {
  const close = valueAt(bars.close, index);
  for (const column of [bars.open, bars.high, bars.low]) {
    const ratio = valueAt(column, index) / close;
    if (!isImpossibleMove(ratio)) continue;
    column[index] = valueAt(column, index) * unitFactor(ratio);
    faults[Number.isNaN(column[index]) ? "offLevel" : "repaired"].add(index);
  }
  const [open, high, low] = [valueAt(bars.open, index), valueAt(bars.high, index), valueAt(bars.low, index)];
  const rounding = slack * close + Math.min(0.01, 0.02 * close);
  if (!(close > 0) || close > high + rounding || close < low - rounding) faults.outside.add(index);
  bars.high[index] = Math.max(high, open, close);
  bars.low[index] = Math.min(low, open, close);
}

/** Bars in a row with no impossible move among them. `entry` is the move that led to it, and `level` all so far. */
interface Stretch {
  indexes: number[];
  entry: number;
  level: number;
}

function stretchesOf({ close }: Bars, isSound: (index: number) => boolean): Stretch[] {
  const stretches: Stretch[] = [];
  let previous = Number.NaN;
  close.forEach((price, index) => {
    if (!isSound(index)) return;
    const [last, entry] = [stretches.at(-1), price / previous];
    if (last && !isImpossibleMove(entry)) last.indexes.push(index);
    else stretches.push({ indexes: [index], entry, level: last ? last.level * entry : 1 });
    previous = price;
  });
  return stretches;
}

const isLevelWith = (a?: Stretch, b?: Stretch): boolean =>
  Boolean(a && b && Math.abs(Math.log(a.level / b.level)) < Math.log(IMPOSSIBLE_MOVE) / 2);

/** The first stretch on the level that has the most bars. */
function commonest(stretches: Stretch[]): Stretch | undefined {
  const counts = stretches.map((stretch) =>
    stretches.reduce((count, other) => count + (isLevelWith(stretch, other) ? other.indexes.length : 0), 0),
  );
  return stretches[counts.indexOf(Math.max(...counts))];
}

/** A stretch at 100 times the true level, or a hundredth, is certain only with the true level on both sides of it. */
function mendLevels(bars: Bars, stretches: Stretch[], faults: Faults): void {
  const latest = stretches.at(-1);
  const anchor = latest && latest.indexes.length >= SETTLED_BARS ? latest : commonest(stretches);
  const isTrue = (stretch?: Stretch): boolean => isLevelWith(stretch, anchor);
  stretches.forEach((stretch, at) => {
    if (isTrue(stretch)) return;
    const [factor, next] = [unitFactor(stretch.entry), stretches[at + 1]];
    const isCertain = isTrue(stretches[at - 1]) && isTrue(next) && factor === unitFactor(1 / (next?.entry ?? 1));
    for (const index of stretch.indexes) {
      faults[isCertain ? "repaired" : "offLevel"].add(index);
      for (const name of PRICES) bars[name][index] = valueAt(bars[name], index) * factor;
    }
  });
}

function withSoundBars(history: PriceHistory): PriceHistory {
  const { symbol, source, notes = [] } = history;
  if (isSpotless(history.bars)) return history;
  const { days, open, high, low, close, volume } = history.bars;
  const bars = { days, open: open.slice(), high: high.slice(), low: low.slice(), close: close.slice(), volume };
  const faults: Faults = { outside: new Set(), offLevel: new Set(), repaired: new Set() };
  const isSound = (index: number): boolean => !faults.outside.has(index) && !faults.offLevel.has(index);
  const slack = slackOf(symbol);
  for (let index = 0; index < days.length; index++) mendBar(bars, index, slack, faults);
  const unsound = faults.outside.size + faults.offLevel.size;
  if (unsound > days.length / 2)
    throw badInput("BAD_PRICES", phrase("market.mixedBases", { symbol, source, count: unsound, total: days.length }));
  mendLevels(bars, stretchesOf(bars, isSound), faults);

  const found = (["outside", "offLevel", "repaired"] as const).flatMap((fault): PriceNote | [] => {
    const indexes = [...faults[fault]].filter((index) => fault !== "repaired" || isSound(index)).sort((a, b) => a - b);
    const [count, shown] = [indexes.length, indexes.slice(-SHOWN_DAYS).map((index) => dayOf(valueAt(days, index)))];
    const day = shown.at(-1);
    if (!day) return [];
    const which = phrase(count > SHOWN_DAYS ? "market.manyBars" : "market.someBars", {
      symbol,
      source,
      count,
      days: shown,
    });
    return { day, text: phrase(`market.${fault}`, { which }) };
  });
  const isWhole = faults.outside.size + faults.offLevel.size === 0;
  return { ...history, bars: isWhole ? bars : filterBars(bars, isSound), notes: [...notes, ...found] };
}

/** A payout of a fifth of the price shows in the price. One that does not is in another unit or currency. */
function isUnfounded({ bars, splits }: PriceHistory, { day, amount }: Dividend): boolean {
  const index = countThrough(bars, dayNumber(day) - 1);
  const before = valueAt(bars.close, index - 1);
  const paid = Number(amount) / (splits.length > 0 ? splitFactorSince(splits, day) : 1);
  return paid >= before || (paid > before / 5 && before - valueAt(bars.close, index) < paid / 2);
}

function withSoundDividends(history: PriceHistory): PriceHistory {
  const { symbol, source, dividends, notes = [] } = history;
  const unfounded = dividends.filter((dividend) => isUnfounded(history, dividend));
  if (unfounded.length === 0) return history;
  const found = unfounded.map(({ day, amount }) => ({
    day,
    text: phrase("market.oddDividend", { symbol, source, day, amount: formatPrice(amount) }),
  }));
  return { ...history, dividends: dividends.filter((each) => !unfounded.includes(each)), notes: [...notes, ...found] };
}

const checked = new WeakSet<Bars>();

/** The one check on any source's prices. What is certain is repaired, the rest is set aside, and notes name both. */
export function withoutBadBars(history: PriceHistory): PriceHistory {
  if (checked.has(history.bars)) return history;
  const sound = withSoundDividends(withSoundBars(history));
  checked.add(sound.bars);
  return sound;
}
