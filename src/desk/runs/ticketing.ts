import { vetoReasons } from "../../domain/committee/buys.ts";
import type { WantedOrder } from "../../domain/committee/results/orders.ts";
import { hasLapsed, type Run, type RunResult } from "../../domain/committee/run.ts";
import type { DeskState } from "../../domain/desk-state.ts";
import { times } from "../../domain/money/unknown.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { withBuy } from "../../domain/rulebook/account.ts";
import { checkOrder } from "../../domain/rulebook/rulebook.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import { isInThePast } from "../account/state-then.ts";
import { syncAccount } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { completed, ticketStamp } from "../orders/issue-ticket.ts";

export type Ticketing = Pick<RunResult, "tickets" | "unticketed">;

/** The committee took its time, so each order meets the rulebook again on the account as it is now. */
export async function ticketsFor(desk: Desk, run: Run, wanted: WantedOrder[]): Promise<Ticketing> {
  const ticketing: Ticketing = { tickets: [], unticketed: [] };
  if (wanted.length === 0) return ticketing;
  const why = hasLapsed(run, desk.clock.now())
    ? phrase("run.tooOld", { day: run.inputs.account.day })
    : isInThePast(desk, await desk.journal.read()) && phrase("run.inThePast");
  if (why) return { ...ticketing, unticketed: wanted.map(({ order }) => ({ symbol: order.symbol, why })) };
  const view = await syncAccount(
    desk,
    wanted.map(({ order }) => order.symbol),
  );
  const { rules } = view;
  let { account } = view;
  for (const { order, ...words } of wanted) {
    const instrument = instrumentOf(desk.settings, view, order.symbol);
    const ruling = checkOrder({ order, account, quote: instrument.pricing, rules });
    if (ruling.decision === "VETO") {
      ticketing.unticketed.push({
        symbol: order.symbol,
        why: sentences(phrase("run.vetoed"), ...vetoReasons(ruling.findings)),
      });
      continue;
    }
    // No rule stops a sell for a stale price, so the card says it.
    const warnings = instrument.pricing?.stale
      ? [...words.warnings, phrase("run.restsOnStale", { symbol: order.symbol })]
      : words.warnings;
    const ticket = draftTicket({
      ...ticketStamp(desk, view),
      runId: run.inputs.id,
      ...words,
      warnings,
      account,
      instrument,
      order,
      ruling,
    });
    ticketing.tickets.push(await completed(desk, view, ticket));
    const cost = times(ticket.estimatedCost, instrument.pricing?.rate ?? null);
    if (order.side === "buy" && cost) account = withBuy(account, order.symbol, ticket.quantity, cost);
  }
  return ticketing;
}

/** A run's tickets as the journal has them, which is the truth when a crash made us write them twice. */
export const journaledTickets = ({ orders }: DeskState, runId: string): Ticket[] =>
  Object.values(orders.tickets).flatMap(({ ticket }) => (ticket.runId === runId ? ticket : []));
