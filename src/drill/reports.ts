import type { Activity, Fill, OrderReport } from "../domain/orders/activity.ts";
import type { Balances, HeldShares } from "../domain/orders/balances.ts";
import { type Instant, instantOf } from "../domain/time.ts";
import { type BrokerOrder, type Execution, proceedsOf, sharesOf, sumOf } from "./account.ts";
import { buyingPower } from "./exchange.ts";
import type { RandomFault } from "./faults.ts";
import { dollars, SECOND, SYMBOLS } from "./market.ts";
import type { World } from "./world.ts";

// What the broker says of the account, which may be behind the truth. Only the desk's own orders are ever behind.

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

/** An order is listed dozens of times, and writing a date is the dearest part. */
const instants = new WeakMap<BrokerOrder | Execution, Instant>();

function instantFor(owner: BrokerOrder | Execution, time: number): Instant {
  const instant = instants.get(owner) ?? instantOf(time);
  instants.set(owner, instant);
  return instant;
}

const fillOf = (execution: Execution): Fill => ({
  id: execution.id,
  at: instantFor(execution, execution.at),
  quantity: String(execution.quantity),
  price: dollars(execution.price),
  fee: dollars(execution.fee),
});

function reportOf(order: BrokerOrder, asOf: number, listedThrough: number, showsClientIds: boolean): OrderReport {
  const { id, clientId, symbol, side, type, limit, stop, ended } = order;
  const counted = order.executions.filter(({ at }) => at <= asOf);
  return {
    brokerId: id,
    clientId: showsClientIds ? clientId : null,
    byAgent: clientId !== null,
    symbol,
    side,
    type,
    quantity: String(order.quantity),
    limit: limit === null ? null : dollars(limit),
    stop: stop === null ? null : dollars(stop),
    currency: "USD",
    createdAt: instantFor(order, order.createdAt),
    state: ended && ended.at <= asOf ? ended.state : counted.length > 0 ? "partially-filled" : "working",
    filled: String(sumOf(counted, ({ quantity }) => quantity)),
    fills: counted.filter(({ at }) => at <= listedThrough).map(fillOf),
  };
}

export function activityOf(world: World, since: Instant, showsClientIds: boolean): Activity {
  const { account, market, dice, faults } = world;
  const [from, asOf] = [Date.parse(since), horizon(world, "stale order list", lastChangeOf)];
  const listedThrough = horizon(world, "late execution", lastFillOf);
  const orders = account.orders
    .filter(({ createdAt, clientId }) => createdAt >= from && (!clientId || createdAt <= asOf))
    .map((order) =>
      order.clientId
        ? reportOf(order, asOf, listedThrough, showsClientIds)
        : reportOf(order, market.now, market.now, false),
    );
  const report = dice.pick(orders);
  if (report?.fills[0] && faults.strikes("repeated fill")) report.fills.push(report.fills[0]);
  if (report && faults.strikes("repeated order")) orders.push({ ...report });
  if (!faults.strikes("incomplete order list")) return { orders, events: [], more: false, problems: [] };
  orders.splice(dice.between(0, orders.length - 1), 1);
  return { orders, events: [], more: false, problems: ["The broker listed an order that it could not show."] };
}

export function statementOf(world: World): Balances {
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
  const holdings: HeldShares[] = [];
  for (const symbol of SYMBOLS) {
    const held = sharesOf(account, symbol);
    const quantity = held - (unseen[symbol] ?? 0);
    if (quantity <= 0) continue;
    const cost = sumOf(account.lots[symbol] ?? [], (lot) => lot.quantity * lot.price);
    holdings.push({
      symbol,
      quantity: String(quantity),
      averageCost: held > 0 ? dollars(Math.round(cost / held)) : null,
    });
  }
  return { cash: dollars(cash), buyingPower: dollars(buyingPower(world)), holdings };
}
