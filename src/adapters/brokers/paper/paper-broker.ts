import { hash } from "node:crypto";
import type { Broker } from "../../../desk/ports/broker.ts";
import type { Surroundings } from "../../../desk/ports/connection.ts";
import type { DeskState } from "../../../domain/desk-state.ts";
import { causeOf } from "../../../domain/errors.ts";
import type { PriceHistory } from "../../../domain/market/bars.ts";
import { toCents } from "../../../domain/money/currency.ts";
import { dec } from "../../../domain/money/decimal.ts";
import type { Activity, OrderReport } from "../../../domain/orders/activity.ts";
import type { Order } from "../../../domain/orders/order.ts";
import { liveOrders } from "../../../domain/orders/order-book.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { nextCorporateAction } from "./corporate-actions.ts";
import { type Outcome, simulate } from "./simulate.ts";

const brokerIdOf = ({ id }: Order): string => `paper-${id}`;

function reportOf(order: Order, outcome: Outcome, sellFee: string): OrderReport {
  const { symbol, side, type, quantity, limit, stop, currency, createdAt } = order;
  const report = {
    brokerId: brokerIdOf(order),
    clientId: order.id,
    symbol,
    side,
    type,
    quantity,
    limit,
    stop,
    currency,
    createdAt,
  };
  if (outcome.state !== "filled") return { ...report, ...outcome, filled: "0", fills: [] };
  const { at, price, quantity: filled } = outcome;
  const fee = side === "sell" ? toCents(dec(price).times(filled).times(sellFee), currency).toString() : "0";
  return { ...report, state: "filled", filled, fills: [{ id: brokerIdOf(order), at, quantity: filled, price, fee }] };
}

/** The stop that a buy carries. One that filled while the desk looked on gets the desk's own at once, and needs none. */
function stopWith(buy: Order, outcome: Outcome): OrderReport[] {
  if (!buy.stopLoss || outcome.state !== "filled" || !outcome.isOnBar) return [];
  const { quantity, at: createdAt } = outcome;
  const id = hash("sha256", buy.id).slice(0, 32);
  const stop: Order = { ...buy, id, side: "sell", type: "stop", quantity, limit: null, stop: buy.stopLoss, createdAt };
  return [{ ...reportOf(stop, { state: "working" }, "0"), attachedTo: buy.id }];
}

/** A symbol's fills and corporate actions change each other's amounts, so only its earliest is given at a time. */
function nextForSymbol(
  { clock, settings }: Surroundings,
  state: DeskState,
  history: PriceHistory,
  orders: Order[],
): Activity {
  const [position, now] = [state.books.positions[history.symbol], clock.now()];
  const market = { history, position, now, slippageBps: settings.broker.slippageBps };
  const outcomes = orders.map((order) => ({ order, outcome: simulate(order, market) }));
  const [fill] = outcomes
    .flatMap(({ order, outcome }) => (outcome.state === "filled" ? { order, outcome } : []))
    .sort((a, b) => a.outcome.at.localeCompare(b.outcome.at));
  const placed = Object.values(state.orders.orders).filter(({ symbol }) => symbol === history.symbol);
  const action = position && nextCorporateAction(history, position, placed, now);
  if (action && (!fill || action.day <= fill.outcome.day))
    return { orders: [], events: [action], more: true, problems: [] };
  const sellFee = settings.assets[history.symbol]?.sellFee ?? "0";
  const reports = (fill ? [fill] : outcomes).flatMap(({ order, outcome }) => [
    reportOf(order, outcome, sellFee),
    ...stopWith(order, outcome),
  ]);
  return { orders: reports, events: [], more: fill !== undefined, problems: [] };
}

/** It stores nothing: what it reports is a function of the journaled orders and the bars. */
export function paperBroker(surroundings: Surroundings): Broker {
  const { read, deskPrices, clock } = surroundings;

  async function activityOf(state: DeskState, symbol: string): Promise<Activity> {
    const orders = liveOrders(state.orders).filter((order) => order.symbol === symbol);
    try {
      return nextForSymbol(surroundings, state, await deskPrices().history(symbol, clock.now()), orders);
    } catch (error) {
      const cancelled = orders
        .filter((order) => order.cancelRequestedAt)
        .map((order) => reportOf(order, { state: "cancelled" }, "0"));
      const problems =
        orders.length > cancelled.length ? [phrase("market.paperUnfollowed", { symbol, cause: causeOf(error) })] : [];
      return { orders: cancelled, events: [], more: false, problems };
    }
  }

  return {
    account: async () => ({ id: (await read()).opened?.id ?? "", buyingPower: null }),
    review: async () => null,
    place: async (order) => ({ outcome: "accepted", brokerId: brokerIdOf(order) }),
    cancel: async () => {},
    async activity() {
      const state = await read();
      const symbols = new Set([
        ...Object.values(state.books.positions).flatMap(({ symbol, instrument }) => (instrument ? [] : symbol)),
        ...liveOrders(state.orders).map(({ symbol }) => symbol),
      ]);
      const parts = await Promise.all([...symbols].map((symbol) => activityOf(state, symbol)));
      return {
        orders: parts.flatMap(({ orders }) => orders),
        events: parts.flatMap(({ events }) => events),
        more: parts.some(({ more }) => more),
        problems: parts.flatMap(({ problems }) => problems),
      };
    },
  };
}
