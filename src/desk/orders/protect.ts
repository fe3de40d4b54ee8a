import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { symbolField } from "../../domain/fields.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import { formatPrice } from "../../domain/money/format.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { instrumentOf } from "../account/instrument.ts";
import { syncAccount } from "../account/sync-account.ts";
import { operation } from "../operation.ts";
import { ticketShape } from "../shapes.ts";
import { newTicketId, refuseThePast, reviewed, ticketEntries } from "./issue-ticket.ts";
import { syncOrders } from "./order-loop.ts";
import { orderPrice } from "./propose.ts";

const notHeld = (symbol: string): Error =>
  badInput("NOT_HELD", `You hold no ${symbol}, so there is nothing to protect.`);

export const protect = operation(
  {
    name: "protect",
    about: "Makes a ticket for a protective stop on a holding.",
    access: "act",
    changes: true,
    input: z.strictObject({ symbol: symbolField, stop: orderPrice }),
    output: z.looseObject({ ticket: ticketShape }),
  },
  async (desk, { symbol, stop }) => {
    const view = await syncAccount(desk, [symbol]);
    const { state, account, rules, syncJobAlive } = view;
    refuseThePast(desk, state);
    const instrument = instrumentOf(desk.settings, view, symbol);
    const { position, pricing, step, currency } = instrument;
    if (!position) throw notHeld(symbol);
    const shares = desk.broker ? dec(position.quantity).floor() : dec(position.quantity);
    if (shares.isZero())
      throw refused(
        "FRACTIONAL",
        `A stop covers whole shares only, and you hold ${position.quantity} ${symbol}. Sell it, or accept that with "countersign protect ${symbol} --none".`,
      );
    if (pricing && dec(stop).greaterThanOrEqualTo(pricing.price)) {
      throw badInput(
        "BAD_INPUT",
        `A stop of ${stop} is not below the price of ${formatPrice(pricing.price)}, so it would sell at once.`,
      );
    }

    const [mandate, quantity, fraction] = [
      mandateFor(state, symbol),
      shares.toString(),
      dec(position.quantity).minus(shares),
    ];
    const cases: [boolean, string][] = [
      [dec(stop).lessThan(mandate?.stop ?? 0), `This lowers the stop from ${mandate?.stop}.`],
      [!fraction.isZero(), `The other ${fraction} of a share can carry no stop.`],
      [!desk.broker, "The stop is yours to place at your broker."],
    ];
    // It is drawn as a sale at the stop, which is what it would come to.
    const order = {
      symbol,
      side: "sell",
      quantity,
      limit: null,
      stop,
      step,
      strategy: mandate?.strategy ?? null,
    } as const;
    const sale = draftTicket({
      ...{
        id: newTicketId(desk),
        at: desk.clock.now(),
        runId: null,
        rationale: "A protective stop.",
        dissent: [],
        warnings: [],
      },
      ...{ account, rules: rules.fingerprint, syncJobAlive, timeInForce: "gtc" },
      instrument: { ...instrument, pricing: pricing && { ...pricing, price: stop } },
      order: { ...order, byOwner: true, ladder: null, rung: 0, accountId: account.id },
      ruling: { decision: "APPROVE", findings: [], quantity, stop },
    });
    const ticket: Ticket = await reviewed(desk, {
      ...sale,
      ...{ type: "stop", stop, quote: pricing?.price ?? null, weightAfter: null },
      atRisk: pricing && toCents(shares.times(dec(pricing.price).minus(stop)), currency).toString(),
      warnings: cases.flatMap(([applies, warning]) => (applies ? warning : [])),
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
