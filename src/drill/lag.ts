import type { BrokerOrder, Execution } from "./account.ts";
import { proceedsOf, sharesOf, sumOf } from "./account.ts";
import type { RandomFault } from "./faults.ts";
import { dollars, SECOND, SYMBOLS } from "./market.ts";
import type { World } from "./world.ts";

// What the broker knows of the account, which may be behind the truth. Only the desk's own orders are ever behind.

export const LONGEST_LAG = 20 * SECOND;

const lastChangeOf = ({ createdAt, executions, ended }: BrokerOrder): number =>
  ended?.at ?? executions.at(-1)?.at ?? createdAt;

const lastFillOf = ({ executions }: BrokerOrder): number => executions.at(-1)?.at ?? 0;

/** The moment that one of the broker's systems has got to. It is a fault only where it hides something. */
function horizon(world: World, fault: RandomFault, changedAt: (order: BrokerOrder) => number): number {
  const { market, account, dice, faults } = world;
  const behind = market.now - dice.between(1, LONGEST_LAG);
  const hides = account.orders.some((order) => order.clientId && changedAt(order) > behind);
  return hides && faults.strikes(fault) ? behind : market.now;
}

export function averageOf(fills: Execution[]): string | null {
  const shares = sumOf(fills, ({ quantity }) => quantity);
  return shares > 0 ? (sumOf(fills, ({ quantity, price }) => quantity * price) / shares / 100).toFixed(9) : null;
}

/** An order as the broker lists it. It may count fills that it does not yet list. */
export interface Sighting {
  order: BrokerOrder;
  state: NonNullable<BrokerOrder["ended"]>["state"] | "working" | "partially-filled";
  counted: Execution[];
  listed: Execution[];
}

export function sightings(world: World): Sighting[] {
  const { account, market, faults } = world;
  const [stale, late] = [
    horizon(world, "stale order list", lastChangeOf),
    horizon(world, "late execution", lastFillOf),
  ];
  return account.orders.flatMap((order): Sighting[] => {
    const [asOf, listedThrough] = order.clientId ? [stale, late] : [market.now, market.now];
    if (order.createdAt > asOf) return [];
    const { ended, executions } = order;
    const counted = executions.filter(({ at }) => at <= asOf);
    const listed = counted.filter(({ at }) => at <= listedThrough);
    if (listed[0] && faults.strikes("repeated fill")) listed.push(listed[0]);
    const state = ended && ended.at <= asOf ? ended.state : counted.length > 0 ? "partially-filled" : "working";
    return [{ order, state, counted, listed }];
  });
}

export interface Statement {
  cash: number;
  holdings: { symbol: string; quantity: number; averageCost: string | null }[];
}

export function statementOf(world: World): Statement {
  const { account } = world;
  const asOf = horizon(world, "stale statement", lastFillOf);
  let { cash } = account;
  const unseen: Record<string, number> = {};
  for (const order of account.orders) {
    for (const execution of order.executions) {
      if (!order.clientId || execution.at <= asOf) continue;
      cash -= proceedsOf(order, execution);
      unseen[order.symbol] = (unseen[order.symbol] ?? 0) + (order.side === "buy" ? 1 : -1) * execution.quantity;
    }
  }
  const holdings = SYMBOLS.flatMap((symbol) => {
    const held = sharesOf(account, symbol);
    const quantity = held - (unseen[symbol] ?? 0);
    const cost = sumOf(account.lots[symbol] ?? [], (lot) => lot.quantity * lot.price);
    return quantity > 0 ? { symbol, quantity, averageCost: held > 0 ? dollars(Math.round(cost / held)) : null } : [];
  });
  return { cash, holdings };
}
