import * as z from "zod";
import { quotesIn } from "../../domain/ledger/marks.ts";
import { shareOf } from "../../domain/money/unknown.ts";
import { isLive } from "../../domain/orders/order.ts";
import { mandateFor, openTickets } from "../../domain/orders/order-book.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import type { CapMeter } from "../../domain/rulebook/meters.ts";
import { capMeters } from "../../domain/rulebook/meters.ts";
import { unprotectedIn, unprotectedWarning } from "../account/protection.ts";
import { type AccountView, lookAtAccount } from "../account/read-account.ts";
import { statusOf } from "../account/status-of.ts";
import { sha256 } from "../journal/chain.ts";
import { isMadeUp } from "../market/made-up.ts";
import { operation } from "../operation.ts";
import { orderRow } from "../orders/orders.ts";
import { ticketsOfOtherDays } from "../orders/other-days.ts";
import { maybeDecimal, orderShape, ticketShape } from "../shapes.ts";
import { unbookedOnPaper } from "./unbooked.ts";

const RECENT_ORDERS = 8;

function metersOf({ account, rules, state }: AccountView): CapMeter[] {
  // A ladder answers to its own cap on risk, not to the depth of its stop.
  const depths = account.holdings.flatMap(({ symbol, averageCost }) => {
    const mandate = mandateFor(state, symbol);
    const kept = mandate && !mandate.ladder ? shareOf(mandate.stop, averageCost) : null;
    return kept === null ? [] : { symbol, used: 1 - kept };
  });
  return rules.caps ? capMeters(account, rules.caps, rules.targets, depths) : [];
}

export const overview = operation(
  {
    name: "overview",
    about: "The desk as its journal has it, with no call to the broker: status, caps, tickets, orders and alerts.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({
      equity: maybeDecimal,
      meters: z.array(z.looseObject({ code: z.string(), used: z.number().nullable(), cap: z.number() })),
      tickets: z.array(ticketShape),
      working: z.array(orderShape),
      recent: z.array(orderShape),
    }),
  },
  async (desk) => {
    const view = await lookAtAccount(desk);
    const { state, account, observed, syncJobAlive } = view;
    const { at, quotes } = observed.marks;
    const orders = Object.values(state.orders.orders).reverse();
    return {
      ...statusOf(view),
      venue: desk.venue,
      /** What a command needs after it, to reach this desk. */
      flags: desk.flags,
      /** The warning of each holding with no stop, which is also among the `warnings`. */
      unprotectedWarnings: unprotectedIn(view).map((symbol) => unprotectedWarning(view, symbol)),
      /** The `--as-of` that a command needs to see the same day. */
      asOf: desk.clock.pinned && desk.settings.asOf !== account.day ? account.day : null,
      day: account.day,
      pinned: desk.clock.pinned,
      /** The date of the oldest price in use. */
      pricesFrom:
        Object.values(quotes)
          .map(({ day }) => day)
          .sort()[0] ?? null,
      /** It differs when the day or a price in use does, and so when a long report is worth reading again. */
      market: sha256(
        JSON.stringify([account.day, quotesIn(observed.marks).map(({ price, day }) => [price, day])]),
      ).slice(0, 12),
      madeUp: await isMadeUp(desk),
      unbooked: await unbookedOnPaper(desk),
      syncJobAlive,
      meters: metersOf(view),
      tickets: openTickets(state.orders, at),
      baskets: basketsOf(state.orders, openTickets(state.orders, at)),
      otherDays: await ticketsOfOtherDays(desk),
      working: orders.filter(isLive).map(orderRow),
      recent: orders
        .filter((order) => !isLive(order))
        .slice(0, RECENT_ORDERS)
        .map(orderRow),
      alerts: state.decisions.alerts,
    };
  },
);
