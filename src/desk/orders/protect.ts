import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { symbolField } from "../../domain/fields.ts";
import { isTraded } from "../../domain/ledger/lots.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import { formatPrice } from "../../domain/money/format.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { beingSold, sellable } from "../../domain/rulebook/account.ts";
import { proposalOf } from "../../domain/rulebook/finding.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import { syncAccount } from "../account/sync-account.ts";
import { operation } from "../operation.ts";
import { ticketShape } from "../shapes.ts";
import { stopAndTrail, stopField, stopLevel, trailField } from "./as-said.ts";
import { completed, refuseThePast, ticketEntries, ticketStamp } from "./issue-ticket.ts";
import { syncOrders } from "./order-loop.ts";

const notHeld = (symbol: string): Error => badInput("NOT_HELD", phrase("order.notHeld", { symbol }));

export const protect = operation(
  {
    name: "protect",
    about: "Makes a ticket for a protective stop on a holding.",
    access: "act",
    changes: true,
    input: z.strictObject({ symbol: symbolField, stop: stopField.optional(), trail: trailField.optional() }),
    output: z.looseObject({ ticket: ticketShape }),
  },
  async (desk, { symbol, ...asked }) => {
    const { stop: wanted, trail } = stopAndTrail(asked);
    if (!wanted) throw badInput("USAGE", phrase("trail.stopOrTrail"));
    const view = await syncAccount(desk, [symbol]);
    const { state, account } = view;
    refuseThePast(desk, state);
    const instrument = instrumentOf(desk.settings, view, symbol);
    const { position, pricing, step, currency } = instrument;
    if (!position) throw notHeld(symbol);
    if (!isTraded(position)) throw refused("NOT_TRADED", phrase("books.notTraded", { symbol }));
    const stop = stopLevel(wanted, symbol, pricing?.price);
    const [free, selling] = [sellable(account, symbol), beingSold(account, symbol)];
    const shares = desk.broker ? free.floor() : free;
    if (shares.isZero() && !selling.isZero()) throw refused("OVERSELL", phrase("ticket.allBeingSold", { symbol }));
    if (shares.isZero())
      throw refused("FRACTIONAL", phrase("order.stopOnFraction", { quantity: position.quantity, symbol }));
    if (pricing && dec(stop).greaterThanOrEqualTo(pricing.price)) {
      throw badInput("BAD_INPUT", phrase("order.stopAbovePrice", { stop, price: formatPrice(pricing.price) }));
    }

    const [quantity, fraction] = [shares.toString(), free.minus(shares)];
    const before = instrument.mandate?.stop ?? "0";
    const warnings = [
      dec(stop).lessThan(before) && phrase("ticket.lowersStop", { before }),
      !trail && instrument.mandate?.trail && phrase("trail.ends"),
      !selling.isZero() && phrase("ticket.sellingHaveNoStop", { count: selling.toString() }),
      !fraction.isZero() && phrase("ticket.fractionBare", { fraction: fraction.toString() }),
      !desk.broker && phrase("ticket.stopIsYours"),
    ];
    // It is drawn as a sale at the stop, which is what it would come to.
    const sale = draftTicket({
      ...ticketStamp(desk, view),
      rationale: phrase("ticket.protective"),
      timeInForce: "gtc",
      instrument: { ...instrument, pricing: pricing && { ...pricing, price: stop } },
      order: proposalOf(account, { symbol, side: "sell", quantity, stop, step, byOwner: true }),
      ruling: { decision: "APPROVE", findings: [], quantity, stop },
    });
    const ticket: Ticket = await completed(desk, view, {
      ...sale,
      type: "stop",
      stop,
      stopCovers: quantity,
      ...(trail && { trail }),
      quote: pricing?.price ?? null,
      weightAfter: null,
      atRisk: pricing && toCents(shares.times(dec(pricing.price).minus(stop)), currency).toString(),
      warnings: warnings.flatMap((warning) => warning || []),
    });
    await desk.journal.transact((current) => ticketEntries(current, ticket));
    return { ticket };
  },
);

export const unprotect = operation(
  {
    name: "unprotect",
    about: "Notes that a holding needs no stop, and cancels the one it has.",
    access: "owner",
    changes: true,
    input: z.strictObject({ symbol: symbolField }),
    output: z.looseObject({ symbol: z.string(), ticket: z.null() }),
  },
  async (desk, { symbol }) => {
    await syncOrders(desk);
    await desk.journal.transact((state) => {
      refuseThePast(desk, state);
      if (!state.books.positions[symbol]) throw notHeld(symbol);
      return [
        {
          type: "protection",
          symbol,
          stop: null,
          strategy: mandateFor(state, symbol)?.strategy ?? null,
          ticketId: null,
        },
      ];
    });
    await syncOrders(desk);
    return { symbol, ticket: null };
  },
);
