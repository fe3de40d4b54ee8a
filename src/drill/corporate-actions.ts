import { sharesOf, workingOrders } from "./account.ts";
import { end, take } from "./exchange.ts";
import { SPLIT } from "./market.ts";
import type { World } from "./world.ts";

/** Before an open. A broker cancels the symbol's orders, or some adjust a lasting stop under a new id. */
export function split(world: World, symbol: string): void {
  const { account, market, house } = world;
  const halved = (cents: number): number => Math.ceil(cents / SPLIT);
  market.splits.push({ symbol, at: market.now, held: sharesOf(account, symbol) });
  market.prices[symbol] = halved(market.prices[symbol] ?? 0);
  for (const close of market.closes[symbol] ?? []) close.price /= SPLIT;
  for (const lot of account.lots[symbol] ?? []) [lot.quantity, lot.price] = [lot.quantity * SPLIT, lot.price / SPLIT];
  world.faults.count("split");
  for (const order of workingOrders(account).filter((working) => working.symbol === symbol)) {
    const { id, stop, left } = order;
    const isAdjusted = house.adjustsStops && stop !== null;
    end(world, order, isAdjusted ? "replaced" : "cancelled");
    if (isAdjusted)
      order.replacedBy = take(
        world,
        { ...order, quantity: left * SPLIT, stop: halved(stop) },
        { replaces: id, parent: undefined },
      ).id;
  }
}

export function payDividend(world: World, symbol: string): void {
  const { account, market, dice, faults } = world;
  const perShare = 2 * dice.between(5, 30);
  const amount = Math.round(perShare * sharesOf(account, symbol));
  if (amount === 0 || account.dividends.some((paid) => paid.symbol === symbol)) return;
  faults.count("dividend");
  account.cash += amount;
  account.dividends.push({ symbol, perShare, amount, at: market.now });
}
