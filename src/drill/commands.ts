import { approve } from "../desk/orders/approve.ts";
import { cancel } from "../desk/orders/cancel.ts";
import { signTicket } from "../desk/orders/consent.ts";
import { halt, resume } from "../desk/orders/halt.ts";
import { sync } from "../desk/orders/orders.ts";
import { propose } from "../desk/orders/propose.ts";
import { protect, unprotect } from "../desk/orders/protect.ts";
import { resolve } from "../desk/orders/resolve.ts";
import { reject } from "../desk/orders/tickets.ts";
import { rebalance } from "../desk/plans/rebalance.ts";
import { conductRun } from "../desk/runs/run-committee.ts";
import { describeTerms, isInDoubt, type Order } from "../domain/orders/order.ts";
import { liveOrders, type OrderBook, waitingExits } from "../domain/orders/order-book.ts";
import type { Consent, Ticket } from "../domain/orders/ticket.ts";
import { sharesOf } from "./account.ts";
import { passTime } from "./exchange.ts";
import { LONGEST_LAG } from "./lag.ts";
import { dollars, isOpenAt, SECOND, SYMBOLS } from "./market.ts";
import type { Owner } from "./owner.ts";

// What the owner asks of the desk, through the same operations as the CLI.

export const someSymbol = ({ world: { dice }, favourite }: Owner): string =>
  dice.chance(0.7) ? favourite : dice.pick(SYMBOLS);

function someHolding(owner: Owner): string | undefined {
  const { account, dice } = owner.world;
  const held = [someSymbol(owner), ...SYMBOLS].filter((symbol) => sharesOf(account, symbol) >= 1);
  return dice.chance(0.7) ? held[0] : dice.pick(held);
}

const percentOf = (cents: number, percent: number): string => dollars(Math.round((cents * percent) / 100));

const typed = (verb: string, asked: object): string =>
  [verb, ...Object.entries(asked).flatMap(([key, value]) => (value ? `${key}=${value}` : []))].join(" ");

function shown(owner: Owner, answer: { ticket: Ticket | null } | "refused" | "failed"): Ticket | null {
  const ticket = typeof answer === "string" ? null : answer.ticket;
  if (!ticket) return null;
  owner.world.tell?.("desk", `shows ticket ${ticket.id}: ${describeTerms(ticket).text}`);
  owner.tickets.push(ticket);
  return ticket;
}

/** Often more than the caps allow, so that the ticket lands right on one. */
export async function proposeBuy(owner: Owner, trailChance = 0.15): Promise<Ticket | null> {
  const { dice, market } = owner.world;
  const symbol = someSymbol(owner);
  const price = market.prices[symbol] ?? 0;
  const limit = dice.chance(0.2)
    ? undefined
    : percentOf(price, dice.pick([98, 100, 101, 101, 101, 102, 104, 106] as const));
  const asked = {
    ...({ side: "buy", symbol, limit } as const),
    quantity: String(Math.ceil(dice.between(40_000, 220_000) / price)),
    stop: percentOf(price, dice.between(90, 97)),
    trail: dice.chance(trailChance) ? `${dice.between(2, 6)}%` : undefined,
    gtc: limit !== undefined && dice.chance(0.3),
  };
  return shown(owner, await owner.run(typed("propose", asked), (desk) => propose(desk, asked)));
}

export async function proposeSell(owner: Owner): Promise<Ticket | null> {
  const { dice, market, account } = owner.world;
  const symbol = someHolding(owner);
  if (!symbol) return proposeBuy(owner);
  const held = Math.floor(sharesOf(account, symbol));
  const limit = dice.chance(0.25) ? percentOf(market.prices[symbol] ?? 0, dice.between(99, 102)) : undefined;
  const asked = {
    side: "sell",
    symbol,
    quantity: String(dice.chance(0.5) ? held : dice.between(1, held)),
    limit,
  } as const;
  return shown(owner, await owner.run(typed("propose", asked), (desk) => propose(desk, asked)));
}

export async function proposeStop(owner: Owner): Promise<Ticket | null> {
  const { dice, market } = owner.world;
  const symbol = someHolding(owner);
  if (!symbol) return proposeBuy(owner);
  const asked = { symbol, stop: percentOf(market.prices[symbol] ?? 0, dice.between(92, 99)) };
  return shown(owner, await owner.run(typed("protect", asked), (desk) => protect(desk, asked)));
}

/** Back to the plan's weights, or now and then to free cash. */
export async function proposeBasket(owner: Owner): Promise<Ticket[]> {
  const { dice } = owner.world;
  const asked = dice.chance(0.2) ? { raise: `${dice.between(5000, 9000)}` } : {};
  const answer = await owner.run(typed("rebalance", asked), (desk) => rebalance(desk, asked));
  return typeof answer === "string" ? [] : answer.tickets.flatMap((ticket) => shown(owner, { ticket }) ?? []);
}

/** The committee gives a ladder's first rung, or its next once the price has fallen to it. */
export async function runOnFavourite(owner: Owner): Promise<Ticket | null> {
  const { world, favourite } = owner;
  const { market, account } = world;
  if (sharesOf(account, favourite) > 0 && isOpenAt(market.now)) {
    market.prices[favourite] = Math.round((market.prices[favourite] ?? 0) * 0.98);
    passTime(world, SECOND);
  }
  const answer = await owner.run(`run ${favourite}`, (desk) => conductRun(desk, { symbols: [favourite] }));
  return shown(owner, typeof answer === "string" ? answer : { ticket: answer.tickets[0] ?? null });
}

/** `all` is the whole of a ticket's basket. */
export async function countersign(owner: Owner, ticket: Ticket, all = [ticket]): Promise<void> {
  const cards = all.map(owner.auditor.cardOf);
  const id = ticket.basket ?? ticket.id;
  // Signing is the dearest step of a story, and the drill's rules accept the form too.
  const consent: Consent = owner.world.dice.chance(0.1) ? signTicket(owner.sign, all) : { method: "form" };
  for (const card of cards) card.signatures++;
  const answer = await owner.run(`approve ${id}`, (desk) => approve(desk, { id, consent }));
  if (answer === "failed" || (answer !== "refused" && answer.approved)) return;
  for (const card of cards) card.signatures--;
  if (answer === "refused") return;
  owner.world.tell?.("desk", `turns it down: ${answer.risk.findings.map(({ code }) => code).join(", ")}`);
  const smaller = shown(owner, { ticket: answer.replacement });
  if (smaller && owner.world.dice.chance(0.5)) await countersign(owner, smaller);
}

/** A yes with no signature, or the owner's signature on other terms. */
export async function approveFalsely(owner: Owner, ticket: Ticket): Promise<void> {
  const { dice, faults } = owner.world;
  const consent: Consent = dice.chance(0.6)
    ? { method: "terminal" }
    : signTicket(owner.sign, { ...ticket, quantity: "0.5" });
  faults.count("false approval");
  await owner.run(`approve ${ticket.id}, falsely by ${consent.method}`, (desk) =>
    approve(desk, { id: ticket.id, consent }),
  );
}

export async function sayNo(owner: Owner, ticket: Ticket): Promise<void> {
  const answer = await owner.run(`reject ${ticket.id}`, (desk) => reject(desk, { id: ticket.id }));
  if (typeof answer !== "string") owner.auditor.cardOf(ticket).signatures = 0;
}

export async function syncDesk(owner: Owner): Promise<void> {
  const { market, faults } = owner.world;
  const answer = await owner.run("sync", (desk) => sync(desk, {}));
  if (typeof answer === "string") return;
  owner.world.tell?.("desk", `reports unprotected [${answer.unprotected}]. ${answer.problems.join(" ")}`.trim());
  const knownThrough = faults.ended() ? market.now : market.now - LONGEST_LAG - 1000;
  if (answer.problems.length === 0)
    owner.auditor.checkReported(
      [...answer.unprotected, ...answer.bareInSells.map(({ symbol }) => symbol)],
      knownThrough,
    );
}

async function lookAtOrders(owner: Owner): Promise<OrderBook | null> {
  const state = await owner.run("orders", (desk) => desk.journal.read());
  return typeof state === "string" ? null : state.orders;
}

/** The owner looks in the broker's app, and tells the desk the truth. */
async function settle(owner: Owner, { id }: Order): Promise<void> {
  const { orders, inFlight } = owner.world.account;
  if (inFlight.some(({ request }) => request.clientId === id)) return;
  const asked = { id, brokerId: orders.findLast(({ clientId, parent }) => clientId === id && !parent)?.id };
  await owner.run(typed("resolve", asked), (desk) => resolve(desk, asked));
}

/** Settles an order in doubt, else cancels a waiting exit or a working order. */
export async function tidyOrders(owner: Owner): Promise<void> {
  const book = await lookAtOrders(owner);
  if (!book) return;
  const [live, [exit]] = [liveOrders(book), waitingExits(book)];
  const order = live.find(isInDoubt) ?? owner.world.dice.pick(live);
  if (order && isInDoubt(order)) return settle(owner, order);
  const id = exit?.id ?? order?.id;
  if (!id) return;
  if (!exit && order?.type === "stop") owner.auditor.record.waived.add(order.symbol);
  const answer = await owner.run(`cancel ${id}`, (desk) => cancel(desk, { id }));
  if (exit && typeof answer !== "string") owner.auditor.cardOf(exit).signatures = 0;
}

export async function waiveStop(owner: Owner): Promise<void> {
  const symbol = someHolding(owner);
  if (!symbol) return;
  owner.auditor.record.waived.add(symbol);
  await owner.run(`protect ${symbol} --none`, (desk) => unprotect(desk, { symbol }));
}

export async function haltOrResume(owner: Owner): Promise<void> {
  const { record } = owner.auditor;
  if (record.halted) {
    record.halted = false;
    await owner.run("resume", (desk) => resume(desk, {}));
  } else record.halted = typeof (await owner.run("halt", (desk) => halt(desk, {}))) !== "string";
}
