import { barAt, valueAt } from "../market/bars.ts";
import { fillOnBar } from "../orders/fill-rules.ts";
import { constantOf, type Figure } from "../strategy/expression.ts";
import { seesPosition, tenureOf } from "../strategy/position.ts";
import { entersAt, exitAt, type Signals, signalsOf } from "../strategy/signals.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { TRUE } from "../strategy/truth.ts";
import { withdrawalOf } from "./backdrop.ts";
import { NUDGE } from "./keeper.ts";
import { type Market, rangeOf } from "./market.ts";
import type { Stage } from "./stage.ts";
import { mark, type Score, scoreOf, tallyFrom } from "./tally.ts";

/** One buy at a time of one symbol, with no caps and no deposits, needs neither decimals nor the rulebook. */
export const countsInFloats = ({ size, ladder }: Strategy, { markets, terms }: Stage): boolean =>
  size !== "target" && !ladder && markets.length === 1 && !terms.caps && !terms.deposit && !terms.withdraw;

/** How a holding ends: at the open of `bar`, or by its stop during that bar. */
interface Leaving {
  bar: number;
  stop: number;
  isStopped: boolean;
}

/** A trail that is `scale × best + sign × offset`, as nearly all are, is followed without a call for each bar. */
interface PlainTrail {
  scale: number;
  sign: number;
  offset: Float64Array;
}

function plainTrail(level: Figure, { params }: Strategy, { evaluator }: Market): PlainTrail | null {
  const isBest = (part: Figure): boolean => part.kind === "field" && part.name === "best";
  if (!seesPosition(level)) return { scale: 0, sign: 1, offset: evaluator.figure(level, params) };
  if (level.kind !== "arithmetic") return null;
  const { operator, left, right } = level;
  if (operator === "-" && isBest(left) && !seesPosition(right))
    return { scale: 1, sign: -1, offset: evaluator.figure(right, params) };
  const scale = operator === "*" && (isBest(left) || isBest(right)) && constantOf(isBest(left) ? right : left, params);
  return scale ? { scale, sign: 0, offset: evaluator.figure({ kind: "field", name: "close" }, params) } : null;
}

/** These loops cast their reads, since `leaving.bar` is within the bars. */
function untilStopped(leaving: Leaving, low: Float64Array, entry: number): void {
  const { bar: end, stop } = leaving;
  let bar = entry;
  while (bar < end && (low[bar] as number) > stop) bar++;
  leaving.isStopped = bar < end;
  leaving.bar = bar;
}

function untilTrailed(leaving: Leaving, { low, close }: Market["bars"], trail: PlainTrail, entry: number): void {
  const { scale, sign, offset } = trail;
  const end = leaving.bar;
  let { stop } = leaving;
  let best = 0;
  let bar = entry;
  for (; bar < end && (low[bar] as number) > stop; bar++) {
    if ((close[bar] as number) > best) best = close[bar] as number;
    const level = scale * best + sign * (offset[bar] as number);
    if (level > stop) stop = level;
  }
  leaving.isStopped = bar < end;
  leaving.bar = bar;
  leaving.stop = stop;
}

function barByBar(
  leaving: Leaving,
  { low, close }: Market["bars"],
  signals: Signals,
  entry: number,
  price: number,
): void {
  const tenure = tenureOf(close, price, entry);
  for (let bar = entry; bar < leaving.bar; bar++) {
    leaving.isStopped = valueAt(low, bar) <= leaving.stop;
    if (leaving.isStopped) leaving.bar = bar;
    else if (exitAt(signals, bar, tenure)) leaving.bar = bar + 1;
    else leaving.stop = Math.max(leaving.stop, signals.trail?.(bar, tenure) || 0);
  }
}

/** As `priceOf` rounds, so that a low which equals a stop's level fires it in both engines or in neither. */
function tenDigits(price: number): number {
  const scale = price < 1e10 ? 10 ** (9 - Math.floor(Math.log10(price))) : 1;
  return Math.round(price * scale) / scale;
}

function wantedShares({ size }: Strategy, equity: number, price: number, stop: number): number {
  if (typeof size !== "object" || size === null) return Number.POSITIVE_INFINITY;
  if ("risk" in size) return stop < price ? (equity * Number(size.risk)) / (price - stop) : 0;
  return ("weight" in size ? equity * Number(size.weight) : Number(size.amount)) / price;
}

/** The same trades as the exact engine, jumping from signal to signal. */
export function scoreInFloats(strategy: Strategy, market: Market, stage: Stage): Score {
  const { days, terms } = stage;
  const signals = signalsOf(strategy, market.evaluator);
  const { enter, exit, maxDays, stopLevel } = signals;
  const { bars } = market;
  const [start, end] = rangeOf(market, days);
  const [slippage, commission] = [terms.slippageBps / 10_000, Number(terms.commission)];
  const keeps = strategy.stop && "below" in strategy.stop ? (1 - Number(strategy.stop.below)) * (1 + 2e-16) : 0;
  const trail = strategy.trail && plainTrail(strategy.trail.level, strategy, market);
  const isPlain = signals.heldExits.length === 0 && (trail !== null || strategy.trail === null);
  const isWithdrawn = withdrawalOf(strategy, terms.backdrop);
  const { paid } = stage.trackOf(market);
  const leaving: Leaving = { bar: 0, stop: 0.5, isStopped: false };
  let cash = Number(terms.cash);
  const tally = tallyFrom(cash);
  let [trades, payments, fired] = [0, 0, -1];

  for (let signal = enter.indexOf(TRUE, start); signal >= 0 && signal < end - 1; signal = enter.indexOf(TRUE, signal)) {
    const entry = signal + 1;
    const price = valueAt(bars.open, entry) * (1 + slippage);
    const stop = stopLevel ? tenDigits(valueAt(stopLevel, signal)) : price * keeps;
    const shares = Math.floor(Math.min((cash - commission) / price, wantedShares(strategy, cash, price, stop)) * NUDGE);
    if (!entersAt(signals, signal) || !(shares >= 1) || isWithdrawn?.(valueAt(bars.days, signal))) {
      signal++;
      continue;
    }
    cash -= shares * price + commission;
    if (fired < entry) fired = exit.indexOf(TRUE, entry);
    if (fired < 0) fired = end;
    leaving.bar = Math.min(fired + 1, entry + Math.min(maxDays, end), end);
    leaving.stop = stop;
    leaving.isStopped = false;
    if (!isPlain) barByBar(leaving, bars, signals, entry, price);
    else if (trail) untilTrailed(leaving, bars, trail, entry);
    else if (stop > 0) untilStopped(leaving, bars.low, entry);

    const sale = leaving.bar;
    let from = entry;
    for (let payment = paid[payments]; payment && start + payment.at <= sale; payment = paid[++payments]) {
      if (start + payment.at <= entry) continue;
      mark(tally, cash, bars.close, shares, from, start + payment.at);
      cash += shares * payment.amount;
      from = start + payment.at;
    }
    mark(tally, cash, bars.close, shares, from, sale);
    if (sale >= end) break;
    const order = { side: "sell", type: "stop", limit: null, stop: leaving.isStopped ? leaving.stop : null } as const;
    cash += shares * (fillOnBar(order, barAt(bars, sale), terms.slippageBps) ?? Number.NaN) - commission;
    mark(tally, cash, bars.close, 0, sale, sale + 1);
    trades++;
    signal = sale;
  }
  return scoreOf(tally, end - start - 1, trades);
}
