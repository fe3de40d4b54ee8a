import { stripVTControlCharacters } from "node:util";
import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import { checkConsent } from "../../desk/orders/consent.ts";
import { loadRules } from "../../desk/setup/load-rules.ts";
import type { Asking } from "../../documents/basket.ts";
import { askingCard, askingsOf } from "../../documents/basket.ts";
import { mayQuoteNews } from "../../domain/committee/results/orders.ts";
import type { Basket } from "../../domain/orders/basket.ts";
import type { Consent, Ticket } from "../../domain/orders/ticket.ts";
import { commandLine, distinct, phrase } from "../../domain/words/phrase.ts";
import { terminalText } from "../../terminal/render.ts";

export const BY_FORM: Consent = { method: "form" };

/** The server cannot see the terminal. This fits one of 80 columns, with Claude Code's indent. */
export const CARD_WIDTH = 76;

const TERMS = [
  "id",
  "symbol",
  "side",
  "type",
  "quantity",
  "limit",
  "stop",
  "stopCovers",
  "basket",
  "strategy",
  "estimatedCost",
  "currency",
  "expiresAt",
  "runId",
] as const;

export const termsView = (ticket: Ticket): object => Object.fromEntries(TERMS.map((name) => [name, ticket[name]]));

/** A card for a model's eyes, less any headline that a warning quotes, and how the owner approves it. */
async function cardView({ id, basket, tickets }: Asking, desk: Desk): Promise<{ card: string; approveWith: string }> {
  const withheld = (ticket: Ticket): Ticket => ({
    ...ticket,
    warnings: distinct(
      ticket.warnings.map((warning) => (mayQuoteNews(warning) ? phrase("injection.withheld") : warning)),
    ),
  });
  const [first, ...rest] = tickets;
  const voice = voiceOf(desk);
  const block = askingCard({ id, basket, tickets: [withheld(first), ...rest.map(withheld)] }, desk.venue.name);
  // Said with the card, it spares the owner a permission prompt that could lead nowhere.
  const approveWith = await checkConsent(desk, await loadRules(desk), tickets, BY_FORM).then(
    () => "place_order",
    () => commandLine(`approve ${id}`, voice),
  );
  return { card: stripVTControlCharacters(terminalText([block], voice, CARD_WIDTH)), approveWith };
}

export const ticketView = async (ticket: Ticket, desk: Desk): Promise<object> => ({
  ...termsView(ticket),
  ...(await cardView({ id: ticket.id, basket: null, tickets: [ticket] }, desk)),
});

/** A basket's orders in one line, which `place_order` must repeat. */
export const basketTerms = (tickets: Ticket[]): string =>
  tickets.map(({ side, quantity, symbol }) => `${side} ${quantity} ${symbol}`).join("; ");

/** A basket's tickets share its one card. */
export async function ticketViews(
  tickets: Ticket[],
  baskets: (Basket | null)[],
  desk: Desk,
): Promise<{ tickets: object[]; baskets: object[] }> {
  const whole = askingsOf(tickets, baskets).filter(({ basket }) => basket);
  return {
    tickets: await Promise.all(tickets.map((ticket) => (ticket.basket ? termsView(ticket) : ticketView(ticket, desk)))),
    baskets: await Promise.all(
      whole.map(async (asking) => ({
        ...asking.basket,
        orders: basketTerms(asking.tickets),
        ...(await cardView(asking, desk)),
      })),
    ),
  };
}
