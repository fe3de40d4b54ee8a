import type { Broker, Placement } from "../desk/ports/broker.ts";
import type { Custodian } from "../desk/ports/custodian.ts";
import { failed } from "../domain/errors.ts";
import type { Order } from "../domain/orders/order.ts";
import type { Request } from "./account.ts";
import { askToCancel, passTime, receive } from "./exchange.ts";
import { centsOf, dateOf, dollars, SECOND } from "./market.ts";
import { activityOf, statementOf } from "./reports.ts";
import type { World } from "./world.ts";

export const INJECTED = "DRILL_FAULT";

const THROTTLED = failed(INJECTED, "The broker is throttling requests.");
const NO_ANSWER = failed(INJECTED, "The broker did not answer.");
const NOT_WORKING = failed(INJECTED, "The broker has no such working order.");
const PATIENCE = 15 * SECOND;
const ACCOUNT_ID = "DRILL-0001";

/** One process's line to the broker. */
export interface Line {
  /** Rejects once the process is dead, and lets a rival process run. */
  connect(): Promise<void>;
  /** A moment at which the broker has acted, and the process may die unaware. */
  sent(): void;
  /** Sees every order that leaves the desk, whatever becomes of it. */
  watch(request: Request): void;
  /** Some brokers list orders without the sender's id. */
  showsClientIds: boolean;
}

function requestOf(order: Order, sentAt: number, again?: boolean): Request {
  const { id: clientId, ticketId, symbol, side, type, timeInForce } = order;
  const [quantity, limit, stop] = [Number(order.quantity), centsOf(order.limit), centsOf(order.stop)];
  return { clientId, ticketId, symbol, side, type, quantity, limit, stop, timeInForce, sentAt, again };
}

function placementOf(answer: ReturnType<typeof receive>): Placement {
  if (answer === "repeated") return { outcome: "in-doubt", reason: "An earlier try reached the broker." };
  if (answer === "unfunded") return { outcome: "rejected", reason: "There is not enough cash, or not enough shares." };
  return { outcome: "accepted", brokerId: answer.id };
}

export function faultyBroker(world: World, line: Line): { broker: Broker; custodian: Custodian } {
  const { dice, faults, market, account } = world;

  async function ask<Answer>(answer: () => Answer): Promise<Answer> {
    await line.connect();
    passTime(world, dice.between(100, 300));
    if (faults.strikes("throttling")) throw THROTTLED;
    return answer();
  }

  function noAnswer(): never {
    line.sent();
    passTime(world, PATIENCE);
    throw NO_ANSWER;
  }

  function deliver<Answer>(act: () => Answer): Answer {
    if (faults.strikes("time-out")) noAnswer();
    const answer = act();
    if (faults.strikes("lost reply")) noAnswer();
    line.sent();
    return answer;
  }

  const broker: Broker = {
    account: () => ask(() => ({ id: ACCOUNT_ID, buyingPower: statementOf(world).buyingPower })),
    review: () => ask(() => null),
    activity: (since) => ask(() => activityOf(world, since, line.showsClientIds)),
    async place(order, again) {
      await line.connect();
      const request = requestOf(order, market.now, again);
      line.watch(request);
      if (faults.strikes("throttling")) return { outcome: "rejected", reason: THROTTLED.message };
      if (faults.strikes("late arrival")) {
        account.inFlight.push({ request, arrivesAt: market.now + PATIENCE + dice.between(1, 90) * SECOND });
        noAnswer();
      }
      return placementOf(deliver(() => receive(world, request)));
    },
    cancel: ({ brokerId }) =>
      ask(() =>
        deliver(() => {
          const order = account.orders.find(({ id, ended }) => id === brokerId && !ended);
          if (!order) throw NOT_WORKING;
          askToCancel(world, order);
        }),
      ),
  };
  const custodian: Custodian = {
    accountId: async () => ACCOUNT_ID,
    statement: () => ask(() => statementOf(world)),
    lots: async (symbol) =>
      (account.lots[symbol] ?? []).map(({ quantity, price }) => ({
        quantity: String(quantity),
        price: dollars(price),
        acquired: dateOf(0),
      })),

    inspect: async () => ({ accountId: ACCOUNT_ID, about: "", checks: [] }),
  };
  return { broker, custodian };
}
