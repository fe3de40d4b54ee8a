import type { DeskState } from "../../domain/desk-state.ts";
import { isChangedSince, type Position } from "../../domain/ledger/lots.ts";
import { isTradableAt } from "../../domain/market/provenance.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import { formatPrice } from "../../domain/money/format.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Instrument } from "../../domain/orders/draft-ticket.ts";
import { sharesUnderStop } from "../../domain/orders/draft-ticket.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Account } from "../../domain/rulebook/account.ts";
import { type Finding, type Proposal, pass, veto } from "../../domain/rulebook/finding.ts";
import { checkOrder, decisionOf, type Ruling } from "../../domain/rulebook/rulebook.ts";
import type { Day } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { accountOf } from "../account/account-of.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import { showsYet } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { afterOrder, atWorst, isOutOfRoom } from "./basket-check.ts";

export interface Recheck {
  account: Account;
  instrument: Instrument;
  /** The price now, or null where the one that we have is too old to trade at. */
  livePrice: Maybe;
  order: Proposal;
  ruling: Ruling;
}

const isStillHeld = ({ sale }: Ticket, day: Day, position?: Position): boolean =>
  sum(position?.lots.flatMap((lot) => (lot.day === day ? lot.quantity : [])) ?? []).greaterThanOrEqualTo(
    sum(sale?.lots.flatMap((lot) => (lot.acquired === day ? lot.quantity : [])) ?? []),
  );

/** Ways in which a ticket no longer means what it meant when it was drawn. */
function outdated(state: DeskState, { rules }: AccountView, ticket: Ticket): Finding[] {
  const position = state.books.positions[ticket.symbol];
  if (position && isChangedSince(position, ticket.createdAt)) {
    return veto("INCONSISTENT_DATA", phrase("ticket.splitSince", { symbol: ticket.symbol }));
  }
  const gone = ticket.sale?.named && ticket.sale.lots.find(({ acquired }) => !isStillHeld(ticket, acquired, position));
  if (gone) return veto("INCONSISTENT_DATA", phrase("lots.gone", { symbol: ticket.symbol, day: gone.acquired }));
  if (ticket.side === "sell") return pass;
  if (ticket.rules !== rules.fingerprint) return veto("RULES_INVALID", phrase("ticket.rulesChanged"));
  return ticket.rung > 0 && mandateFor(state, ticket.symbol)?.rungsTaken !== ticket.rung
    ? veto("LADDER_RISK", phrase("ticket.ladderEnded"))
    : pass;
}

/** A stop that the price has since fallen to sells at once, or is refused after the old one has been cancelled. */
function stopReached({ symbol, stop, quote }: Ticket, { pricing }: Instrument): Finding[] {
  if (
    stop === null ||
    !pricing ||
    dec(stop).lessThan(pricing.price) ||
    dec(stop).greaterThanOrEqualTo(quote ?? Infinity)
  )
    return pass;
  return veto(
    "MISSING_STOP",
    phrase("ticket.stopReached", { symbol, price: formatPrice(pricing.price), stop: formatPrice(stop) }),
  );
}

/** A card that no longer tells all that its yes would do is drawn again. */
function understated(ticket: Ticket, account: Account, { mandate }: Instrument): Finding[] {
  const { symbol, side, stop, stopCovers, stopBefore } = ticket;
  if (side === "sell" || (stop === null && !mandate?.stop)) return pass;
  const covers = sharesUnderStop(account, ticket);
  const then = stopCovers ?? ticket.quantity;
  const isMoved = Boolean(mandate?.stop) && mandate?.stop !== stopBefore && mandate?.stop !== stop;
  if (covers.lessThanOrEqualTo(then) && !isMoved) return pass;
  const message = covers.greaterThan(then)
    ? phrase("ticket.coversMore", { symbol, then, now: covers.toString() })
    : phrase("ticket.stopMoved", { symbol });
  return [{ code: "CARD_OUTDATED", outcome: "redraw", message }];
}

/** The rulebook again, on fresh prices and on the state that the transaction sees. It fetches nothing. */
export function recheck(
  desk: Desk,
  state: DeskState,
  view: AccountView,
  ticket: Ticket,
  account = accountOf(state, desk, view.observed, ticket.basket ?? ticket.id).account,
): Recheck {
  const { symbol, side, limit, trail, strategy, ladder, rung, accountId } = ticket;

  const instrument = instrumentOf(desk.settings, { state, observed: view.observed }, symbol);
  const { quantity, runId } = ticket;
  // An addition that kept its holding's stop keeps it wherever that has since moved.
  const stop =
    ticket.stop && side === "buy" && ticket.stop === ticket.stopBefore
      ? (instrument.mandate?.stop ?? ticket.stop)
      : ticket.stop;
  const order = {
    symbol,
    side,
    quantity,
    limit,
    stop,
    trail,
    strategy,
    ladder,
    rung,
    accountId,
    step: instrument.step,
    byOwner: runId === null,
    basket: ticket.basket ?? undefined,
  };
  const quote = ticket.basket ? atWorst(desk, instrument.pricing) : instrument.pricing;

  const ruling = checkOrder({ order, account, quote, rules: view.rules });
  const changed = outdated(state, view, ticket);
  const stale = changed.length > 0 || ruling.decision === "VETO" ? changed : stopReached(ticket, instrument);
  const findings = [
    ...ruling.findings,
    ...stale,
    ...(decisionOf([...ruling.findings, ...stale]) === "VETO" ? [] : understated(ticket, account, instrument)),
  ];
  const { quotes, at } = view.observed.marks;
  const { pricing } = instrument;
  const livePrice = pricing && !pricing.stale && isTradableAt(quotes[symbol] ?? {}, at) ? pricing.price : null;
  return { account, instrument, livePrice, order, ruling: { ...ruling, findings, decision: decisionOf(findings) } };
}

/** A basket's tickets in turn, each as if those before it had filled. A buy that has less room now will be sent smaller. */
export function recheckAll(desk: Desk, state: DeskState, view: AccountView, tickets: Ticket[]): Recheck[] {
  let { account } = accountOf(state, desk, view.observed, tickets[0]?.basket);
  return tickets.map((ticket) => {
    const checked = recheck(desk, state, view, ticket, account);
    const { order, instrument, ruling } = checked;
    if (!ticket.basket) return checked;
    account = afterOrder(desk, account, { ...order, quantity: ruling.quantity }, instrument);
    // A broker is asked again when each buy is sent. A list to place by hand gets no later look.
    const passes =
      ruling.findings.every(({ outcome }) => outcome !== "redraw") &&
      (desk.broker ? isOutOfRoom(ruling) : ruling.decision !== "VETO");
    return { ...checked, ruling: { ...ruling, decision: passes ? "APPROVE" : "VETO" } };
  });
}

/** A pinned clock keeps the books of its own date. */
export const stateUnderLock = (desk: Desk, current: DeskState, view: AccountView): DeskState =>
  showsYet(desk, current.books.through) ? current : { ...current, books: view.state.books };
