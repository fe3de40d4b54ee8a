import { countThrough, valueAt } from "../market/bars.ts";
import { bandOf, heldByPlan, type Plan, signalsIn } from "../strategy/plan.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { LAPSED_AFTER_DAYS, type Weighed, weigherOf } from "../strategy/weights.ts";
import { type Allocation, type DueFor, dueMoves, isOutOfBand, type Sleeve } from "../trading/rebalance.ts";
import { lastDayOf, type Market } from "./market.ts";
import type { Stage, Track } from "./stage.ts";

/** Keeps a plan as a desk does that approves every basket. The exact engine and a sweep's differ only in their books. */

export type PlanStrategy = Strategy & { plan: Plan };

export const planIn = (strategies: Strategy[]): PlanStrategy | undefined =>
  strategies.find((strategy): strategy is PlanStrategy => strategy.plan !== null);

/** `place` is a symbol's in `heldByPlan`. */
export interface PlanBooks {
  sharesOf(place: number): number;
  /** Without the dividends of an open that is under way, which a desk could not yet have seen. */
  cash(): number;
  /** What is held outside the plan. */
  elsewhere(moment: "open" | "close"): number;
  /** Whether the rulebook lets a basket with this buy through. */
  allows(place: number, price: number): boolean;
  /** In the symbol's steps. A sale may ask for more than is held. */
  buy(place: number, steps: number, price: number, why: DueFor): void;
  sell(place: number, steps: number, price: number, why: DueFor): void;
}

export interface Keeper {
  strategy: PlanStrategy;
  markets: Market[];
  /** As last read. Null where they could not be, which trades nothing. */
  weights: number[] | null;
  /** Deposits and income since it last went back to its weights, less what they have bought, both in the plan's part. */
  newCash: number;
  /** It is to go back to its weights at the next open. */
  isOwed: boolean;
  /** The last day number on which each symbol had too little history. */
  lacking: Map<string, number>;
  /** Reads the plan, if this is its first close or a period's last. */
  atClose(at: number): void;
  atOpen(at: number): void;
}

export function marketsOfPlan({ plan }: PlanStrategy, markets: Market[]): Market[] {
  const bySymbol = new Map(markets.map((market) => [market.symbol, market]));
  return heldByPlan(plan).flatMap((symbol) => bySymbol.get(symbol) ?? []);
}

export function weigherOn({ plan, params }: PlanStrategy, markets: Market[]): (day: number) => Weighed {
  const evaluators = new Map(markets.map(({ history, evaluator }) => [history, evaluator]));
  // Only these histories are asked for.
  const weigh = weigherOf(plan, params, [...evaluators.keys()], (history) => evaluators.get(history) as never);
  const fixed = signalsIn(plan).length === 0 && weigh(0);
  return fixed ? () => fixed : weigh;
}

/** Cash that buys a whole number of steps exactly must not lose one to a float's last digit. */
export const NUDGE = 1 + 1e-12;

/** Rounding down to a step may leave a little less than the move was. */
const NEARLY = 0.98;

type Placed = Sleeve & { place: number; price: number };

export function keeperOf(strategy: PlanStrategy, stage: Stage, books: PlanBooks): Keeper {
  const { days, terms } = stage;
  const markets = marketsOfPlan(strategy, stage.markets);
  const [weigh, band, { rebalance }] = [weigherOn(strategy, markets), bandOf(strategy), strategy.plan];
  const ends = rebalance === "never" ? null : stage.endsOf(rebalance);
  const [share, minOrder, commission] = [Number(terms.share), Number(terms.minOrder), Number(terms.commission)];
  const [cashBuffer, slippage] = [Number(terms.caps?.cashBuffer ?? 0), terms.slippageBps / 10_000];
  const steps = markets.map(({ step }) => Number(step));
  const tracks: Track[] = [];
  let hasStarted = false;

  function hasLapsed({ bars }: Market, at: number): boolean {
    const day = valueAt(days, at);
    return !(day - valueAt(bars.days, countThrough(bars, day) - 1) <= LAPSED_AFTER_DAYS);
  }

  /** Null at an open at which one of its symbols is on holiday. One that has stopped trading has its last close. */
  function allocationAt(at: number, moment: "open" | "close"): (Allocation & { sleeves: Placed[] }) | null {
    const sleeves: Placed[] = [];
    const cash = books.cash();
    let equity = cash + books.elsewhere(moment);
    for (let place = 0; place < markets.length; place++) {
      const [weight, shares, market] = [keeper.weights?.[place] ?? 0, books.sharesOf(place), markets[place]];
      if (!market || (weight === 0 && shares === 0)) continue;
      tracks[place] ??= stage.trackOf(market);
      const track = tracks[place] as Track; // It is there by now.
      let price = valueAt(moment === "open" ? track.open : track.close, at);
      if (Number.isNaN(price)) {
        if (!hasLapsed(market, at)) return null;
        price = valueAt(track.close, at);
      }
      equity += shares * price;
      sleeves.push({ symbol: market.symbol, weight, value: shares * price, place, price });
    }
    return { sleeves, equity, share, cash, cashBuffer, minOrder };
  }

  function atClose(at: number): void {
    if (hasStarted && !ends?.[at]) return;
    const { weights, lacking } = weigh(valueAt(days, at));
    for (const symbol of lacking) keeper.lacking.set(symbol, valueAt(days, at));
    keeper.weights = weights;
    if (!weights) return;
    const allocation = band === null || keeper.isOwed ? null : allocationAt(at, "close");
    keeper.isOwed =
      !allocation || allocation.sleeves.every(({ value }) => value === 0) || isOutOfBand(allocation, band ?? 0);
    hasStarted = true;
  }

  /** A suspended symbol cannot be traded, and one whose prices have ended is cashed out at the last of them. */
  function isTradable(place: number, at: number, isSale: boolean): boolean {
    const market = markets[place] as Market; // A sleeve's place is a market's.
    return !Number.isNaN(tracks[place]?.open[at]) || (isSale && lastDayOf(market) < valueAt(days, at));
  }

  function atOpen(at: number): void {
    if (!keeper.weights || (!keeper.isOwed && !(keeper.newCash > 0 && keeper.newCash >= minOrder))) return;
    const allocation = allocationAt(at, "open");
    if (!allocation) return;
    const { sleeves, equity } = allocation;
    const due = dueMoves(allocation, {
      isPeriodEnd: keeper.isOwed,
      band: null,
      inflow: keeper.newCash / share,
      invested: 0,
    });
    // Sleeves are few, or else their moves are most of the work anyway.
    const sleeveOf = (symbol: string): Placed => sleeves.find((sleeve) => sleeve.symbol === symbol) as Placed;
    const firstBuy = terms.caps && due?.moves.find(({ amount }) => amount > 0);
    if (firstBuy && !books.allows(sleeveOf(firstBuy.symbol).place, sleeveOf(firstBuy.symbol).price)) return;
    keeper.isOwed = false;
    if (!due) return;
    let hasTraded = false;
    for (const { symbol, amount, all } of due.moves) {
      const { place, price } = sleeveOf(symbol);
      const step = steps[place] ?? 1;
      if (!isTradable(place, at, amount < 0)) continue;
      const fill = price * (amount < 0 ? 1 - slippage : 1 + slippage);
      const spent = Math.min(amount, books.cash() - cashBuffer * equity - commission);
      const count = Math.floor(((amount < 0 ? -amount / price : spent / fill) / step) * NUDGE);
      if (!all && !(count > 0 && count * step * price >= NEARLY * minOrder)) continue;
      if (amount < 0) books.sell(place, all ? Number.POSITIVE_INFINITY : count, fill, due.why);
      else books.buy(place, count, fill, due.why);
      keeper.newCash -= count * step * fill + commission;
      hasTraded = true;
    }
    if (hasTraded && due.why === "weights") keeper.newCash = 0;
  }

  const keeper: Keeper = {
    strategy,
    markets,
    weights: null,
    newCash: 0,
    isOwed: false,
    lacking: new Map(),
    atClose,
    atOpen,
  };
  return keeper;
}
