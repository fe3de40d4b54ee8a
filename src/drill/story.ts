import type { Ticket } from "../domain/orders/ticket.ts";
import {
  approveFalsely,
  countersign,
  haltOrResume,
  proposeBasket,
  proposeBuy,
  proposeSell,
  proposeStop,
  runOnFavourite,
  sayNo,
  someSymbol,
  syncDesk,
  tidyOrders,
  waiveStop,
} from "./commands.ts";
import { payDividend, split } from "./corporate-actions.ts";
import { buyingPower, passTime, receive, sellableShares } from "./exchange.ts";
import type { Machine } from "./machine.ts";
import { closeOf, comingSession, dollars, HOUR, MINUTE, movePrices, openOf, SECOND } from "./market.ts";
import type { Owner } from "./owner.ts";
import type { Style, World } from "./world.ts";

/** One owner at two terminals. */
export interface Stage {
  owner: Owner;
  rival: Owner;
  machine: Machine;
}

type Scene = (stage: Stage) => Promise<void> | void;

/** Most faults show within a scene or two. The longer stories let them pile up. */
const LENGTHS = [2, 2, 2, 2, 2, 3, 3, 9] as const;

const draft = (owner: Owner): Promise<Ticket | null> =>
  owner.world.dice.pick([proposeBuy, proposeBuy, proposeSell, proposeSell, proposeStop] as const)(owner);

const trade =
  (proposal: typeof draft): Scene =>
  async ({ owner }) => {
    const ticket = await proposal(owner);
    if (ticket) await countersign(owner, ticket);
  };

/** The ticket may be fresh, overtaken by events, used, rejected or expired. */
async function approveAnyTicket({ owner }: Stage): Promise<void> {
  const ticket = owner.world.dice.pick(owner.tickets);
  await (ticket
    ? countersign(
        owner,
        ticket,
        owner.tickets.filter((other) => other === ticket || (other.basket && other.basket === ticket.basket)),
      )
    : proposeBuy(owner));
}

/** The same ticket approved twice at once, two tickets that each fit alone, or an approval against another command. */
async function race({ owner, rival, machine }: Stage): Promise<void> {
  const { dice, faults } = owner.world;
  const ticket = await draft(owner);
  if (!ticket) return;
  const other = dice.chance(0.4) ? await proposeBuy(owner) : null;
  const meanwhile: (owner: Owner, ticket: Ticket) => Promise<void> = dice.pick([
    countersign,
    countersign,
    sayNo,
    syncDesk,
    haltOrResume,
  ] as const);
  const runners = [
    () => countersign(owner, ticket),
    () => (other ? countersign(rival, other) : meanwhile(rival, ticket)),
  ];
  faults.count("racing commands");
  machine.racing = true;
  await Promise.all((dice.chance(0.5) ? runners : runners.reverse()).map((runner) => runner()));
  machine.racing = false;
}

async function forge({ owner }: Stage): Promise<void> {
  const ticket = await draft(owner);
  if (ticket) await approveFalsely(owner, ticket);
}

function tradeOutside({ owner }: Stage): void {
  const { world } = owner;
  const { dice, market, faults } = world;
  const symbol = someSymbol(owner);
  const [price, sellable] = [market.prices[symbol] ?? 0, Math.floor(sellableShares(world, symbol))];
  const side = sellable > 0 && dice.chance(0.5) ? "sell" : "buy";
  const quantity = side === "sell" ? dice.between(1, sellable) : Math.ceil(dice.between(20_000, 150_000) / price);
  const type = dice.pick(["market", "limit", side === "sell" ? "stop" : "limit"] as const);
  const limit = type === "limit" ? Math.round(price * (side === "buy" ? 0.98 : 1.02)) : null;
  const stop = type === "stop" ? Math.round(price * 0.95) : null;
  const terms = { symbol, side, type, quantity, limit, stop, timeInForce: type === "market" ? "day" : "gtc" } as const;
  faults.count("outside trade");
  receive(world, { clientId: null, ...terms, sentAt: market.now });
}

function transfer({ owner: { world } }: Stage): void {
  const amount = Math.max(world.dice.pick([1, -1] as const) * world.dice.between(10_000, 200_000), -buyingPower(world));
  world.faults.count("outside transfer");
  world.tell?.("owner", `moves ${dollars(amount)} into the account`);
  world.account.cash += amount;
  world.account.transfers.push({ amount, at: world.market.now });
}

/** A session closes, and the next opens. In between, a company may split its shares or pay a dividend. */
async function overnight({ owner }: Stage): Promise<void> {
  const { world } = owner;
  const { dice, market } = world;
  const close = closeOf(comingSession(market.now));
  const open = openOf(comingSession(close));
  passTime(world, close + HOUR - market.now);
  if (dice.chance(0.3)) await syncDesk(owner);
  passTime(world, open - HOUR / 2 - market.now);
  dice.pick([split, payDividend, undefined, undefined] as const)?.(world, someSymbol(owner));
  passTime(world, open + MINUTE - market.now);
  if (dice.chance(0.7)) await syncDesk(owner);
}

const WEIGHTS: [number, Scene][] = [
  [5, trade(proposeBuy)],
  [4, trade(proposeSell)],
  [2, trade(proposeStop)],
  [3, approveAnyTicket],
  [3, race],
  [1, forge],
  [6, ({ owner }) => syncDesk(owner)],
  [4, ({ owner }) => tidyOrders(owner)],
  [1, ({ owner }) => (owner.world.dice.chance(0.6) ? haltOrResume(owner) : waiveStop(owner))],
  [4, tradeOutside],
  [1, transfer],
  [2, overnight],
];

const basket: Scene = async ({ owner }) => {
  const tickets = await proposeBasket(owner);
  if (tickets[0]) await countersign(owner, tickets[0], tickets);
};

const THEMES: Record<Style, { first: Scene; often: Scene[]; longer: number }> = {
  orders: { first: trade(proposeBuy), often: [], longer: 0 },
  trail: { first: trade((owner) => proposeBuy(owner, 1)), often: [overnight], longer: 2 },
  plan: { first: basket, often: [basket, basket, tradeOutside, overnight], longer: 0 },
  ladder: { first: trade(runOnFavourite), often: [trade(runOnFavourite)], longer: 1 },
};

const SCENES = WEIGHTS.flatMap(([weight, scene]) => Array.from({ length: weight }, () => scene));

/** Seconds, minutes, or on to either side of a close or an open, where orders expire and stops gap. */
function pause({ dice, market: { now } }: World): number {
  if (dice.chance(0.45)) return dice.between(1, 30) * SECOND;
  if (dice.chance(0.55)) return dice.between(2, 40) * MINUTE;
  const close = closeOf(comingSession(now));
  const until = dice.pick([
    close - dice.between(1, 40) * SECOND,
    close + HOUR,
    openOf(comingSession(close)) + MINUTE,
  ] as const);
  return Math.max(SECOND, until - now);
}

/** Prices move only between commands, so that the desk and the auditor judge a cap on the same quote. */
function interval(world: World): void {
  const milliseconds = pause(world);
  passTime(world, milliseconds);
  if (milliseconds < MINUTE) return;
  movePrices(world.market, world.dice);
  world.tell?.(
    "market",
    Object.entries(world.market.prices)
      .map(([symbol, price]) => `${symbol} ${dollars(price)}`)
      .join(", "),
  );
  passTime(world, SECOND);
}

export async function playStory(stage: Stage, style: Style): Promise<void> {
  const { world, auditor } = stage.owner;
  const { dice } = world;
  const { first, often, longer } = THEMES[style];
  for (let scene = 0, scenes = dice.pick(LENGTHS) + longer; scene < scenes; scene++) {
    auditor.record.askedAt = world.market.now;
    await (scene === 0 ? first : dice.pick(often.length > 0 && dice.chance(0.6) ? often : SCENES))?.(stage);
    interval(world);
  }
}
