import { ceilTo, Decimal, dec, priceOf } from "../money/decimal.ts";
import { type Allocation, type Move, raising } from "../trading/rebalance.ts";
import type { Keeper } from "./keeper.ts";
import { noteOrder } from "./plan-books.ts";
import { bookSale, type Lane, type Portfolio, priceAt } from "./portfolio.ts";

const worthOf = (lane: Lane): number => (lane.position ? lane.position.shares * priceAt(lane, "close") : 0);

/** As `rebalance --raise` does: the plan's most overweight first, and with no plan or too small a one, all in proportion. */
function salesFor({ lanes, terms, cash }: Portfolio, keeper: Keeper | null, amount: number): Move[] | null {
  const held = lanes.filter(({ position }) => position);
  const equity = held.reduce((sum, lane) => sum + worthOf(lane), cash.toNumber());
  const weights = new Map(keeper?.markets.map((market, place) => [market, keeper.weights?.[place]]));
  const allocation = (some: Lane[], isPlan: boolean): Allocation => ({
    sleeves: some.map((lane) => ({
      symbol: lane.market.symbol,
      value: worthOf(lane),
      weight: (isPlan ? weights.get(lane.market) : undefined) ?? worthOf(lane) / equity,
    })),
    equity,
    share: isPlan ? Number(terms.share) : 1,
    cash: cash.toNumber(),
    cashBuffer: Number(terms.caps?.cashBuffer ?? 0),
    minOrder: Number(terms.minOrder),
  });
  const planned = held.filter(({ isPlanned }) => isPlanned);
  return (planned.length > 0 && raising(allocation(planned, true), amount)) || raising(allocation(held, false), amount);
}

/** Cash that is asked for must be there after slippage and commission. */
function sell(portfolio: Portfolio, lane: Lane, { amount, all }: Omit<Move, "symbol">): void {
  const { position, market, isPlanned } = lane;
  if (!position) return;
  const { slippageBps, commission } = portfolio.terms;
  const price = priceOf(priceAt(lane, "close") * (1 - slippageBps / 10_000));
  const step = isPlanned || !position.quantity.isInteger() ? market.step : "1";
  const wanted = ceilTo(dec(-amount).plus(commission).plus("0.01").dividedBy(price), step);
  const quantity = all ? position.quantity : Decimal.min(position.quantity, wanted);
  bookSale(portfolio, lane, position, price, "withdrawal", quantity);
  noteOrder(portfolio, "raise", lane, "sell", quantity, price);
}

/**
 * Pays an amount out at a close, and gives what there was to pay. Its day is known beforehand, so its sales are made at
 * that close.
 */
export function withdraw(portfolio: Portfolio, keeper: Keeper | null, amount: number): Decimal {
  const moves = salesFor(portfolio, keeper, amount) ?? [];
  for (const move of moves)
    for (const lane of portfolio.lanes) if (lane.market.symbol === move.symbol) sell(portfolio, lane, move);
  if (keeper && moves.length > 0) keeper.newCash = 0;
  for (const lane of portfolio.lanes) {
    const short = amount - portfolio.cash.toNumber();
    if (short > 0) sell(portfolio, lane, { amount: -short, all: false });
  }
  const paid = Decimal.max(0, Decimal.min(amount, portfolio.cash));
  portfolio.cash = portfolio.cash.minus(paid);
  return paid;
}
