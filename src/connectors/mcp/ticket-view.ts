import { stripVTControlCharacters } from "node:util";
import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import { checkConsent } from "../../desk/orders/consent.ts";
import { loadRules } from "../../desk/setup/load-rules.ts";
import { ticketCard } from "../../documents/ticket.ts";
import { mayQuoteNews } from "../../domain/committee/results/orders.ts";
import type { Consent, Ticket } from "../../domain/orders/ticket.ts";
import { commandLine, distinct, phrase } from "../../domain/words/phrase.ts";
import { terminalText } from "../../terminal/render.ts";

export const BY_FORM: Consent = { method: "form" };

/** The server cannot see the terminal. This fits one of 80 columns, with Claude Code's indent. */
export const CARD_WIDTH = 76;

export function termsView(ticket: Ticket): object {
  const {
    id,
    symbol,
    side,
    type,
    quantity,
    limit,
    stop,
    stopCovers,
    basket,
    strategy,
    estimatedCost,
    currency,
    expiresAt,
    runId,
  } = ticket;
  return {
    id,
    symbol,
    side,
    type,
    quantity,
    limit,
    stop,
    stopCovers,
    basket,
    strategy,
    estimatedCost,
    currency,
    expiresAt,
    runId,
  };
}

/** A ticket for a model's eyes: its terms and its card, less any headline that a warning quotes. */
export async function ticketView(ticket: Ticket, desk: Desk): Promise<object> {
  const warnings = distinct(
    ticket.warnings.map((warning) => (mayQuoteNews(warning) ? phrase("injection.withheld") : warning)),
  );
  const voice = voiceOf(desk);
  const card = stripVTControlCharacters(
    terminalText([ticketCard({ ...ticket, warnings }, desk.venue.name)], voice, CARD_WIDTH),
  );
  // Said with the card, it spares the owner a permission prompt that could lead nowhere.
  const approveWith = await checkConsent(desk, await loadRules(desk), ticket, BY_FORM).then(
    () => "place_order",
    () => commandLine(`approve ${ticket.id}`, voice),
  );
  return { ...termsView(ticket), card, approveWith };
}

export const ticketViews = (tickets: Ticket[], desk: Desk): Promise<object[]> =>
  Promise.all(tickets.map((ticket) => ticketView(ticket, desk)));
