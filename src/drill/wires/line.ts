import { failed } from "../../domain/errors.ts";
import type { Request } from "../account.ts";
import { workingOrders } from "../account.ts";
import { askToCancel, passTime, receive } from "../exchange.ts";
import { SECOND } from "../market.ts";
import type { World } from "../world.ts";

export const INJECTED = "DRILL_FAULT";

const NO_ANSWER = failed("NO_NETWORK", "The broker did not answer.");
const PATIENCE = 15 * SECOND;

/** One process's line to the broker. */
export interface Line {
  /** Rejects once the process is dead, and lets a rival process run. */
  connect(): Promise<void>;
  /** A moment at which the broker has acted, and the process may die unaware. */
  sent(): void;
  /** Sees every order that the broker does not turn away unread, whatever becomes of it. */
  watch(request: Request): void;
}

/** A call reaches the broker. False when it is turned away unread. */
export async function getsThrough(world: World, line: Line): Promise<boolean> {
  await line.connect();
  if (!world.faults.strikes("throttling")) return true;
  passTime(world, SECOND / 10);
  return false;
}

export const takeTime = (world: World): void => passTime(world, world.dice.between(50, 200));

function noAnswer(world: World, line: Line): never {
  line.sent();
  passTime(world, PATIENCE);
  throw NO_ANSWER;
}

/** A change at the broker, of which the request or the reply may be lost. */
function deliver<Answer>(world: World, line: Line, act: () => Answer): Answer {
  if (world.faults.strikes("time-out")) noAnswer(world, line);
  const answer = act();
  if (world.faults.strikes("lost reply")) noAnswer(world, line);
  line.sent();
  return answer;
}

export function deliverOrder(world: World, line: Line, request: Request): ReturnType<typeof receive> {
  const { account, market, dice, faults } = world;
  line.watch(request);
  if (faults.strikes("late arrival")) {
    account.inFlight.push({ request, arrivesAt: market.now + PATIENCE + dice.between(1, 90) * SECOND });
    noAnswer(world, line);
  }
  return deliver(world, line, () => receive(world, request));
}

/** False when there is no such working order. */
export const deliverCancel = (world: World, line: Line, id: string): boolean =>
  deliver(world, line, () => {
    const order = workingOrders(world.account).find((working) => working.id === id);
    if (order) askToCancel(world, order);
    return order !== undefined;
  });
