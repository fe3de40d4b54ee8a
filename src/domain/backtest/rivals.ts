import { valueAt } from "../market/bars.ts";
import type { Market } from "./market.ts";
import type { Stage } from "./stage.ts";

export interface Part {
  market: Market;
  weight: number;
}

/** An account at each close. */
export interface Curve {
  equity: Float64Array;
  /** What came in at each close, less what went out. */
  flows: Float64Array;
  /** The equity with those flows taken out, whose returns are time-weighted. */
  growth: Float64Array;
}

/** Money arrives at a close, and so earns nothing that day. While there is none, growth goes as `untouched` does. */
export function curveOf(equity: Float64Array, flows: Float64Array, untouched?: Float64Array): Curve {
  if (!flows.some((flow) => flow !== 0)) return { equity, flows, growth: equity };
  const growth = equity.slice();
  for (let at = 1; at < growth.length; at++) {
    const before = valueAt(equity, at - 1);
    const whileEmpty = untouched ? valueAt(untouched, at) / valueAt(untouched, at - 1) : 1;
    const change = before > 0 ? (valueAt(equity, at) - valueAt(flows, at)) / before : whileEmpty;
    growth[at] = valueAt(growth, at - 1) * change;
  }
  return { equity, flows, growth };
}

/**
 * An account that buys fixed weights, with the cash and with each deposit, at the next open and at the same costs. It
 * reinvests dividends, and takes withdrawals from all in proportion. At the closes in `resets` it goes back to its
 * weights for nothing, as an index does.
 */
export function heldCurve(parts: Part[], stage: Stage, resets: Uint8Array | null = null): Curve {
  const { days, terms } = stage;
  const [slippage, commission] = [terms.slippageBps / 10_000, Number(terms.commission)];
  const stakes = parts.map(({ market, weight }) => {
    return { ...stage.trackOf(market), weight, cash: 0, shares: 0, payments: 0, hasClosed: false };
  });
  const idleWeight = 1 - parts.reduce((sum, { weight }) => sum + weight, 0);
  const [equity, flows] = [new Float64Array(days.length), stage.flows.slice()];
  let idle = 0;
  for (let at = 0; at < days.length; at++) {
    let worth = idle;
    for (const stake of stakes) {
      const [open, close, payment] = [valueAt(stake.open, at), valueAt(stake.close, at), stake.paid[stake.payments]];
      if (payment?.at === at) {
        stake.shares *= 1 + payment.amount / close;
        stake.payments++;
      }
      // A symbol's first bar is one that no strategy could have bought at.
      if (open > 0 && stake.hasClosed && stake.cash > commission) {
        stake.shares += (stake.cash - commission) / (open * (1 + slippage));
        stake.cash = 0;
      }
      if (open > 0) stake.hasClosed = true;
      worth += stake.shares > 0 ? stake.cash + stake.shares * close : stake.cash;
    }
    const opening = at === 0 ? Number(terms.cash) : 0;
    const flow = Math.max(valueAt(flows, at), -(worth + opening) * (1 - slippage));
    const [added, taken] = at === 0 ? [opening + flow, 0] : [Math.max(0, flow), Math.max(0, -flow) / (1 - slippage)];
    flows[at] = flow;
    equity[at] = Math.max(0, worth + added - taken);
    if (added === 0 && taken === 0 && !resets?.[at]) continue;
    const kept = taken > 0 ? Math.max(0, 1 - taken / worth) : 1;
    const isReset = resets?.[at] && stakes.every(({ shares }) => shares > 0);
    idle = (isReset ? worth * idleWeight : idle) * kept + added * idleWeight;
    for (const stake of stakes) {
      stake.shares = (isReset ? (worth * stake.weight) / valueAt(stake.close, at) : stake.shares) * kept;
      stake.cash = (isReset ? 0 : stake.cash * kept) + added * stake.weight;
    }
  }
  if (!stage.flows.some((flow) => flow < 0) || !equity.includes(0)) return curveOf(equity, flows);
  // A rival may run out before the plan does, and what it held still has a return.
  const cash = String(equity.reduce((most, worth) => Math.max(most, worth), 1));
  const untouched = heldCurve(parts, { ...stage, terms: { ...terms, cash }, flows: flows.map(() => 0) }, resets);
  return curveOf(equity, flows, untouched.equity);
}
