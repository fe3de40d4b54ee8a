import { type BrokerOrder, proceedsOf, type Request, sharesOf, sumOf, workingOrders } from "./account.ts";
import { closeOf, comingSession, dollars, isOpenAt, SECOND, setTime } from "./market.ts";
import type { World } from "./world.ts";

export function describeRequest({ side, quantity, symbol, limit, stop }: Request): string {
  const how = stop ? `on a stop at ${dollars(stop)}` : limit ? `at limit ${dollars(limit)}` : "at market";
  return `${side} ${quantity} ${symbol} ${how}`;
}

const costOf = ({ market }: World, { symbol, limit }: Request, quantity: number): number =>
  quantity * (limit ?? market.prices[symbol] ?? 0);

export function buyingPower(world: World): number {
  const buys = workingOrders(world.account).filter(({ side }) => side === "buy");
  return world.account.cash - sumOf(buys, (buy) => costOf(world, buy, buy.left));
}

/** A working sell locks its shares. */
export function sellableShares({ account }: World, symbol: string): number {
  const sells = workingOrders(account).filter((order) => order.side === "sell" && order.symbol === symbol);
  return sharesOf(account, symbol) - sumOf(sells, ({ left }) => left);
}

type Refusal = "repeated" | "unfunded" | "opposed";

function isOpposed({ account }: World, request: Request): boolean {
  return workingOrders(account).some((other) => {
    const [buy, sell] = request.side === "buy" ? [request, other] : [other, request];
    const areApart = buy.limit !== null && sell.limit !== null && buy.limit < sell.limit;
    return other.symbol === request.symbol && other.side !== request.side && !areApart;
  });
}

function refusalOf(world: World, request: Request): Refusal | null {
  const { clientId, side, symbol, quantity } = request;
  const { account, house } = world;
  if (clientId && account.orders.some((order) => order.clientId === clientId)) return "repeated";
  if (house.refusesOpposed && isOpposed(world, request)) return "opposed";
  if (side === "sell") return quantity <= sellableShares(world, symbol) ? null : "unfunded";
  return (house.lends && clientId) || costOf(world, request, quantity) <= buyingPower(world) ? null : "unfunded";
}

/** The broker makes a request one of its orders. */
export function take(world: World, request: Request, more: Partial<BrokerOrder> = {}): BrokerOrder {
  const { account, market } = world;
  const { now } = market;
  const order: BrokerOrder = {
    ...request,
    id: `B${account.orders.length + 1}`,
    createdAt: now,
    left: request.quantity,
    executions: [],
    fate: request.timeInForce === "day" ? { state: "cancelled", at: closeOf(comingSession(now)) } : null,
    ended: null,
    nextFillAt: now,
    ...more,
  };
  account.orders.push(order);
  world.tell?.("broker", `takes ${order.id}: ${describeRequest(request)}`);
  return order;
}

/** An order reaches the broker, which takes it or says why not. */
export function receive(world: World, request: Request): BrokerOrder | Refusal {
  const { market, dice, faults } = world;
  const refusal = refusalOf(world, request);
  if (refusal) {
    world.tell?.("broker", `refuses to ${describeRequest(request)}: ${refusal}`);
    return refusal;
  }
  const isDoomed = request.clientId && faults.strikes("late rejection");
  return take(
    world,
    request,
    isDoomed ? { fate: { state: "rejected", at: market.now + dice.between(100, 5 * SECOND) } } : {},
  );
}

/** A cancel is only a wish, and a fill can beat it. */
export function askToCancel({ market, dice, faults }: World, order: BrokerOrder): void {
  const at = market.now + (faults.strikes("slow cancel") ? dice.between(1, 6) * SECOND : 1);
  if (!order.fate || (order.fate.state === "cancelled" && at < order.fate.at)) order.fate = { state: "cancelled", at };
}

export function end(world: World, order: BrokerOrder, state: NonNullable<BrokerOrder["ended"]>["state"]): void {
  order.ended = { state, at: world.market.now };
  world.tell?.("broker", `${order.id} is ${state}`);
}

function moveShares({ account }: World, { symbol, side }: Request, quantity: number, price: number): void {
  const lots = account.lots[symbol] ?? [];
  if (side === "buy") lots.push({ quantity, price });
  let wanted = side === "sell" ? quantity : 0;
  for (const lot of lots) {
    const taken = Math.min(wanted, lot.quantity);
    lot.quantity -= taken;
    wanted -= taken;
  }
  account.lots[symbol] = lots.filter((lot) => lot.quantity > 0);
}

function fill(world: World, order: BrokerOrder, price: number): void {
  const { account, market, dice, faults } = world;
  const quantity =
    order.left >= 2 && faults.strikes("partial fill") ? dice.between(1, Math.floor(order.left) - 1) : order.left;
  const fee = order.side === "sell" && !world.house.listsCash ? dice.between(0, 3) : 0;
  const execution = { id: `${order.id}.${order.executions.length + 1}`, at: market.now, quantity, price, fee };
  order.executions.push(execution);
  order.left -= quantity;
  order.nextFillAt = market.now + (dice.chance(0.25) ? 600 : dice.between(0, 3)) * SECOND;
  account.cash += proceedsOf(order, execution);
  moveShares(world, order, quantity, price);
  world.tell?.("broker", `fills ${quantity} of ${order.id} at ${dollars(price)}`);
  if (order.left > 0) return;
  end(world, order, "filled");
  if (order.attachedStop)
    take(
      world,
      { ...order, side: "sell", type: "stop", limit: null, stop: order.attachedStop, attachedStop: null },
      { parent: order.id },
    );
}

function isMarketable({ side, limit, stop, executions }: BrokerOrder, price: number): boolean {
  if (stop !== null) return price <= stop || executions.length > 0;
  return limit === null || (side === "buy" ? price <= limit : price >= limit);
}

function work(world: World): void {
  const { account, market } = world;
  const { now } = market;
  for (const { request } of account.inFlight.filter(({ arrivesAt }) => arrivesAt <= now)) receive(world, request);
  account.inFlight = account.inFlight.filter(({ arrivesAt }) => arrivesAt > now);
  for (const order of workingOrders(account)) {
    const price = market.prices[order.symbol] ?? 0;
    const mayFill = order.fate?.state !== "rejected" && order.nextFillAt <= now && isOpenAt(now);
    if (mayFill && isMarketable(order, price)) fill(world, order, price);
    if (!order.ended && order.fate && order.fate.at <= now) end(world, order, order.fate.state);
  }
}

/** Lets time pass, stopping wherever something is due at the broker. */
export function passTime(world: World, milliseconds: number): void {
  const { account, market } = world;
  const until = market.now + milliseconds;
  do {
    let next = until;
    for (const { arrivesAt } of account.inFlight) next = Math.min(next, arrivesAt);
    for (const { ended, fate } of account.orders) if (!ended && fate) next = Math.min(next, fate.at);
    setTime(market, next);
    work(world);
  } while (market.now < until);
}
