import { valueAt } from "../market/bars.ts";
import { keeperOf, marketsOfPlan, type PlanBooks, type PlanStrategy } from "./keeper.ts";
import type { Stage, Track } from "./stage.ts";
import { mark, type Score, scoreOf, tallyFrom } from "./tally.ts";

/** One of a plan's symbols, in float books. */
interface Pile {
  track: Track | null;
  step: number;
  steps: number;
  /** How many of its dividends are past. */
  payments: number;
}

/** What the holdings are worth at each close. Every try writes over it. */
const worths = new WeakMap<Stage, Float64Array>();

/** A plan by itself, with no withdrawals, jumping from one day on which something happens to the next. */
export function scorePlanInFloats(strategy: PlanStrategy, stage: Stage): Score {
  const { days, terms, flows } = stage;
  const markets = marketsOfPlan(strategy, stage.markets);
  const piles = markets.map(({ step }): Pile => ({ track: null, step: Number(step), steps: 0, payments: 0 }));
  const pileAt = (place: number): Pile => piles[place] as Pile; // The keeper has one place for each.
  const [commission, share, minOrder] = [Number(terms.commission), Number(terms.share), Number(terms.minOrder)];
  const worth = worths.get(stage) ?? new Float64Array(days.length);
  worths.set(stage, worth);
  const account = { cash: Number(terms.cash), income: 0, dayStart: Number(terms.cash) };
  const tally = tallyFrom(account.cash);
  let held: Pile[] = [];
  let [at, baskets, lastTraded] = [0, 0, -1];

  function trade(place: number, steps: number, price: number): void {
    const pile = pileAt(place);
    const wasHeld = pile.steps > 0;
    pile.steps += steps;
    account.cash -= steps * pile.step * price + commission;
    if (lastTraded < at) baskets++;
    lastTraded = at;
    if (pile.steps === 0) held = held.filter((other) => other !== pile);
    if (wasHeld || !markets[place]) return;
    held.push(pile);
    pile.track = stage.trackOf(markets[place]);
    while ((pile.track.paid[pile.payments]?.at ?? days.length) <= at) pile.payments++;
  }

  const books: PlanBooks = {
    sharesOf: (place) => pileAt(place).steps * pileAt(place).step,
    cash: () => account.cash,
    elsewhere: () => 0,
    // Of the rulebook's vetoes, only these two can meet a plan that is alone.
    allows() {
      let equity = account.cash + account.income - valueAt(flows, at - 1);
      for (const { track, steps, step } of held) equity += steps * step * ((track?.open[at] || track?.close[at]) ?? 0);
      return terms.caps?.maxDailyOrders !== 0 && equity >= account.dayStart * (1 - Number(terms.caps?.dailyLoss));
    },
    buy: trade,
    sell: (place, steps, price) => trade(place, -Math.min(steps, pileAt(place).steps), price),
  };
  const keeper = keeperOf(strategy, stage, books);
  const { rebalance } = strategy.plan;
  const ends = rebalance === "never" ? null : stage.endsOf(rebalance);
  const deposits = terms.deposit && stage.endsOf(terms.deposit.every);
  const nextIn = (marks: Uint8Array | null): number => {
    let next = at;
    while (marks && next < days.length && marks[next] === 0) next++;
    return marks && next < days.length ? next : days.length - 1;
  };
  let [nextEnd, nextDeposit] = [-1, -1];

  while (at < days.length) {
    account.income = 0;
    for (const pile of held) {
      const payment = pile.track?.paid[pile.payments];
      if (payment?.at !== at) continue;
      account.income += pile.steps * pile.step * payment.amount;
      pile.payments++;
    }
    keeper.atOpen(at);
    account.cash += account.income;
    keeper.newCash += account.income * share;

    // Nothing is traded or paid before the close of `last`.
    if (nextEnd < at) nextEnd = nextIn(ends);
    if (nextDeposit < at) nextDeposit = nextIn(deposits);
    let last = !keeper.weights || keeper.isOwed || keeper.newCash >= minOrder ? at : Math.min(nextEnd, nextDeposit);
    for (const { track, payments } of held) last = Math.min(last, (track?.paid[payments]?.at ?? days.length) - 1);
    sumInto(worth, held, at, last + 1);
    const before = tally.equity;
    mark(tally, account.cash, worth, 1, at, last + 1);
    account.dayStart = last > at ? account.cash + valueAt(worth, last - 1) : before;
    const flow = valueAt(flows, last);
    if (flow > 0) {
      account.cash += flow;
      keeper.newCash += flow * share;
      tally.peak = tally.equity > 0 ? tally.peak * (1 + flow / tally.equity) : flow;
      tally.equity += flow;
    }
    // An account that opens empty has no first return.
    if (last === 0) tally.changes = tally.squares = 0;
    keeper.atClose(last);
    at = last + 1;
  }
  return scoreOf(tally, days.length - 1, baskets);
}

/** The casts are of reads within the stage's days. */
function sumInto(worth: Float64Array, held: Pile[], from: number, to: number): void {
  for (let at = from; at < to; at++) worth[at] = 0;
  for (const { track, steps, step } of held) {
    const [close, shares] = [(track as Track).close, steps * step];
    for (let at = from; at < to; at++) worth[at] = (worth[at] as number) + shares * (close[at] as number);
  }
}
