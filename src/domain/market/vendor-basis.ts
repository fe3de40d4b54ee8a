import { priceOf } from "../money/decimal.ts";
import { dayOf } from "../time.ts";
import { beforeDividendAdjustment, moveAt, usualMove } from "./adjustment.ts";
import { type Bars, type PriceHistory, splitBars, valueAt } from "./bars.ts";
import { type Ratio, ratioNear, splitFactorSince, valueOfRatio } from "./splits.ts";

/** A vendor's rows as written, with a column for each thing that tells their basis. An empty cell is NaN. */
export interface VendorBars {
  bars: Bars;
  adjustedClose: Float64Array | null;
  /** Per share, in the shares that the row's prices are in. */
  dividend: Float64Array | null;
  capitalGain: Float64Array | null;
  /** New shares for an old one. Both 0 and 1 mean none. */
  split: Float64Array | null;
  /** Whether this vendor's layout is one with closes adjusted for splits and dividends. */
  looksAdjusted: boolean;
}

interface FoundSplit extends Ratio {
  index: number;
  /** Whether the prices before it are still in the old shares. */
  asTraded: boolean;
}

/** No ordinary day is mistaken for a split of 5:4. */
const CLEAR_SPLIT = 0.2;
/** Past this, a step is a price in the wrong unit. */
const LARGEST_SPLIT = 70;
/** The logarithm of the odds at which the prices overrule a layout's habit. */
const OVERWHELMING = 6;

const isNearer = (value: number, target: number): boolean => Math.abs(value - target) < Math.abs(value);

/** The adjusted close over the close, which steps at each action that the close is not adjusted for. */
function factorsOf({ bars, adjustedClose }: VendorBars): Float64Array | null {
  if (!adjustedClose) return null;
  const raw = adjustedClose.map((price, index) => price / valueAt(bars.close, index));
  let known = raw.find((factor) => factor > 0) ?? 1;
  raw.forEach((factor, index) => {
    raw[index] = known = factor > 0 ? factor : known;
  });
  // The middle one of three keeps each step, and drops a slip in one row.
  const factors = raw.map((factor, index) => {
    const [before = factor, after = factor] = [raw[index - 1], raw[index + 1]];
    return Math.max(Math.min(before, after), Math.min(Math.max(before, after), factor));
  });
  return factors.some((factor) => factor !== 1) ? factors : null;
}

function listedSplits({ bars, split, looksAdjusted }: VendorBars, factors: Float64Array | null): FoundSplit[] {
  const listed = [...(split ?? [])].flatMap((value, index) => {
    if (!(value > 0) || value === 1) return [];
    const ratio = ratioNear(value, 2e-4, 10) ?? ratioNear(value, 2e-6, 1000) ?? { to: String(value), from: "1" };
    const size = Math.log(value);
    const isInCloses = isNearer(moveAt(bars, index), -size);
    const isInFactors = factors && isNearer(Math.log(valueAt(factors, index) / valueAt(factors, index - 1)), size);
    return { ...ratio, index, isClear: index > 0 && Math.abs(size) >= CLEAR_SPLIT, isInCloses, isInFactors };
  });
  const clear = listed.find(({ isClear }) => isClear);
  return listed.map(({ to, from, index, isClear, isInCloses, isInFactors }) => ({
    to,
    from,
    index,
    asTraded: isClear ? isInCloses : (isInFactors ?? clear?.isInCloses ?? (!looksAdjusted && isInCloses)),
  }));
}

/** Yahoo's dividend at times includes the capital gain beside it. The fall in price tells. */
function statedDividends({ bars: { close }, dividend, capitalGain }: VendorBars): Float64Array {
  return close.map((price, index) => {
    const [income, gain] = [dividend?.[index] || 0, capitalGain?.[index] || 0];
    const fall = valueAt(close, index - 1) - price;
    return income >= gain && !isNearer(fall - income, gain) ? income : income + gain;
  });
}

/** The unit that a column is rounded to, or 0 for one that is not. */
const roundingOf = (column: Float64Array): number =>
  [1e-2, 1e-3, 1e-4, 1e-5, 1e-6].find((unit) =>
    column.every((value) => !(Math.abs(value / unit - Math.round(value / unit)) > 1e-4)),
  ) ?? 0;

/** A step in the factors is a split when the close moved with it by a ratio that companies use. */
function impliedSplit(step: number, move: number, noise: number): Ratio | null {
  if (Math.abs(Math.log(step)) < 0.18 || !isNearer(move, -Math.log(step))) return null;
  // A dividend on the same day leaves a little over.
  const roughly = step > 1.45 || step < 1 ? ratioNear(step, 0.02, 2) : null;
  return ratioNear(step, noise + 1e-3, 5) ?? roughly ?? (step < 1 ? ratioNear(step, 1e-3, 1000) : null);
}

/** Adds to `splits` and `paid` the actions that only the adjusted close shows. */
function addImplied(vendor: VendorBars, factors: Float64Array, splits: FoundSplit[], paid: Float64Array): void {
  const { bars, adjustedClose, capitalGain } = vendor;
  const [closeUnit, adjustedUnit] = [roundingOf(bars.close), roundingOf(adjustedClose ?? bars.close)];
  // Beside a column of dividends, only a payout that the column plainly lacks is added.
  const least = paid.some((amount) => amount > 0) ? 0.01 : 3e-5;
  const listed = new Map(splits.map((split) => [split.index, split]));
  // Steps are measured from the last one taken, so that those lost in rounding add up until they show.
  let base = valueAt(factors, 0);
  for (let index = 1; index < factors.length; index++) {
    const [factor, before, stated] = [valueAt(factors, index), valueAt(bars.close, index - 1), valueAt(paid, index)];
    const noise = (closeUnit + adjustedUnit / base) / Math.min(before, valueAt(bars.close, index));
    let [step, split] = [factor / base, listed.get(index)];
    if (!split && stated === 0 && Math.abs(step - 1) <= noise + least) continue;
    base = factor;
    if (!split && Math.max(step, 1 / step) > LARGEST_SPLIT) continue;
    const implied = split ? null : impliedSplit(step, moveAt(bars, index), noise);
    if (implied) {
      split = { ...implied, index, asTraded: true };
      splits.push(split);
    }
    const ratio = split?.asTraded ? valueOfRatio(split) : 1;
    step /= ratio;
    const amount = (before / ratio) * (1 - 1 / step);
    const isShown = step - 1 > (stated > 0 ? 10 * noise + 1e-4 : noise + (split ? 1e-3 : 0));
    const isAgreed = Math.abs(Math.log(amount / stated)) < 0.3 || Boolean(capitalGain?.[index]);
    if (isShown && !isAgreed) paid[index] = Number(amount.toPrecision(5));
  }
}

/** Whether closes hold their level on ex-dates, as adjusted ones do. Where that is not plain, the layout decides. */
function includeDividends(bars: Bars, paid: Float64Array, looksAdjusted: boolean): boolean {
  const spread = 2 * usualMove(bars) || 1e-6;
  let forFalls = 0;
  paid.forEach((amount, index) => {
    const share = amount / valueAt(bars.close, index - 1);
    if (!(share > 0 && share < 1)) return;
    // One wild day must not decide.
    const move = Math.min(2 * spread, Math.max(-share - 2 * spread, Math.expm1(moveAt(bars, index))));
    forFalls += (move ** 2 - (move + share) ** 2) / (2 * spread ** 2);
  });
  return Math.abs(forFalls) > OVERWHELMING ? forFalls < 0 : looksAdjusted;
}

/** Bars adjusted for splits alone, with the splits and the dividends as they were paid, from any vendor's basis. */
export function basisOf(vendor: VendorBars): Pick<PriceHistory, "bars" | "splits" | "dividends"> {
  const { adjustedClose, dividend, capitalGain, split, looksAdjusted } = vendor;
  let { bars } = vendor;
  if (!adjustedClose && !dividend && !capitalGain && !split) return { bars, splits: [], dividends: [] };
  const factors = factorsOf(vendor);
  const found = listedSplits(vendor, factors);
  let paid = statedDividends(vendor);
  if (factors) addImplied(vendor, factors, found, paid);
  for (const each of found.filter(({ asTraded }) => asTraded)) {
    bars = splitBars(bars, valueOfRatio(each), each.index);
    paid = paid.map((amount, index) => (index < each.index ? amount / valueOfRatio(each) : amount));
  }
  // An adjusted close that equals the close on every row says that both are adjusted.
  if (
    !factors &&
    paid.some((amount) => amount > 0) &&
    includeDividends(bars, paid, looksAdjusted || adjustedClose !== null)
  )
    bars = beforeDividendAdjustment(bars, paid);

  const dayAt = (index: number): string => dayOf(valueAt(bars.days, index));
  const splits = found
    .sort((a, b) => a.index - b.index)
    .map(({ index, to, from }) => ({ day: dayAt(index), to, from }));
  const dividends = [...paid].flatMap((amount, index) =>
    amount > 0
      ? { day: dayAt(index), amount: priceOf(amount * splitFactorSince(splits, dayAt(index))).toString() }
      : [],
  );
  return { bars, splits, dividends };
}
