import type { Ticket } from "../../domain/orders/ticket.ts";
import { type Request, workingOrders } from "../account.ts";
import { describeRequest } from "../exchange.ts";
import { SYMBOLS } from "../market.ts";
import type { World } from "../world.ts";
import { differences, type Shown } from "./books.ts";
import { capsBrokenBy } from "./caps.ts";
import type { Card, Cards } from "./card.ts";
import { whyRepeated, whyUnapproved } from "./orders.ts";
import { bareShares, holdsWhatTheDeskBought, lastChange } from "./protection.ts";
import { isLeftBehind, whyLowered } from "./trails.ts";

// The auditor runs none of the desk's code. It knows what the owner did, and what truly happened at the broker.

export const CHECKS = {
  approval: "No order without approval",
  once: "No order twice",
  caps: "No cap broken",
  books: "Books equal to the broker's",
  protection: "Every position protected or reported",
  trail: "Every trail raised, and no stop lowered",
  recovery: "The desk always starts again",
};

export interface Violation {
  check: keyof typeof CHECKS;
  message: string;
}

/** What the owner did, kept by the owner and not by the desk. */
export interface OwnersRecord {
  cards: Cards;
  /** Symbols that the owner said need no stop. */
  waived: Set<string>;
  halted: boolean;
  /** When the command in progress began. */
  askedAt: number;
}

export interface Auditor {
  record: OwnersRecord;
  violations: Violation[];
  sent: Request[];
  flag(check: Violation["check"], message: string): void;
  cardOf(ticket: Ticket): Card;
  checkOrder(request: Request): void;
  /** After a sync that named no problem. What changed at the broker after `knownThrough` cannot be held against it. */
  checkReported(unprotected: string[], knownThrough: number): void;
  /** After the faults have ended and the desk has synced. */
  checkAtRest(shown: Shown): void;
}

export function auditorOf(world: World, targets: Record<string, number>): Auditor {
  const { account, market } = world;
  const record: OwnersRecord = { cards: new Map(), waived: new Set(Object.keys(targets)), halted: false, askedAt: 0 };
  const violations: Violation[] = [];
  const sent: Request[] = [];
  const guarded = (): string[] => SYMBOLS.filter((symbol) => !record.waived.has(symbol));

  function flag(check: Violation["check"], message: string): void {
    violations.push({ check, message });
    world.tell?.("auditor", `VIOLATION. ${message}`);
  }

  function cardOf(ticket: Ticket): Card {
    const card = record.cards.get(ticket.id) ?? { ticket, signatures: 0 };
    record.cards.set(ticket.id, card);
    return card;
  }

  function checkOrder(request: Request): void {
    const card = record.cards.get(request.ticketId);
    const fault = (check: Violation["check"], why: string | null): void => {
      if (why) flag(check, `The desk sent "${describeRequest(request)}", but ${why}.`);
    };
    world.tell?.("desk", `sends ${describeRequest(request)}, for ticket ${request.ticketId}`);
    fault("approval", whyUnapproved(request, card, world));
    fault("once", whyRepeated(request, sent, record.cards, account));
    fault("trail", whyLowered(world, request, sent, record.cards));
    sent.push(request);
    if (request.side === "sell") return;
    for (const cap of capsBrokenBy({
      buy: request,
      cards: record.cards,
      targets,
      account,
      market,
      askedAt: record.askedAt,
    }))
      fault("caps", `it breaks ${cap}`);
    if (record.halted) fault("caps", "the owner had halted it");
  }

  function checkReported(unprotected: string[], knownThrough: number): void {
    for (const symbol of guarded()) {
      const bare = bareShares(account, symbol);
      if (bare > 0 && !unprotected.includes(symbol) && lastChange(account, symbol) <= knownThrough)
        flag("protection", `${bare} ${symbol} have no stop, and the desk does not say so.`);
    }
  }

  function checkAtRest(shown: Shown): void {
    for (const difference of differences(world, shown)) flag("books", difference);
    for (const symbol of guarded()) {
      const bare = bareShares(account, symbol, ["stop", "market", "limit"]);
      // Only the owner can cancel a buy of their own that keeps every stop out.
      const isBlocked =
        world.house.refusesOpposed &&
        workingOrders(account).some((order) => order.symbol === symbol && order.side === "buy" && !order.clientId);
      if (bare > 0 && !isBlocked && holdsWhatTheDeskBought(world, symbol))
        flag("protection", `${bare} ${symbol} never got the stop that the owner approved.`);
    }
    for (const order of workingOrders(account)) {
      const card = record.cards.get(order.ticketId);
      if (card && order.type === "stop" && isLeftBehind(world, order, card))
        flag("trail", `"${describeRequest(order)}" was never raised to its trail.`);
      if (record.halted && order.side === "buy" && order.clientId)
        flag("caps", `"${describeRequest(order)}" still works on a halted desk.`);
    }
  }

  return { record, violations, sent, flag, cardOf, checkOrder, checkReported, checkAtRest };
}
