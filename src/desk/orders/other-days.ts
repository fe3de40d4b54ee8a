import { aFew } from "../../domain/ledger/cautions.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

function ofOneDay(code: "otherDay.later" | "otherDay.expired", tickets: Ticket[], like: Ticket | undefined): Text[] {
  const day = like && marketDay(like.createdAt);
  const symbols = tickets.flatMap(({ createdAt, symbol }) => (marketDay(createdAt) === day ? symbol : []));
  return day && symbols.length > 0 ? [phrase(code, { count: symbols.length, day, symbols: aFew(symbols) })] : [];
}

/** Why a ticket that was never answered is not on show: the latest ones have expired, or the next are not yet made. */
export async function ticketsOfOtherDays({ journal, clock }: Desk): Promise<Text[]> {
  const now = clock.now();
  const records = Object.values((await journal.read()).orders.tickets).sort(
    (a, b) => Date.parse(a.ticket.createdAt) - Date.parse(b.ticket.createdAt),
  );
  const unanswered = records.flatMap(({ ticket, status }) => (status === "open" ? ticket : []));
  const later = unanswered.filter(({ createdAt }) => createdAt > now);
  const expired = unanswered.filter(({ expiresAt }) => expiresAt <= now);
  return [
    ...ofOneDay("otherDay.expired", expired, records.findLast(({ ticket }) => ticket.createdAt <= now)?.ticket),
    ...ofOneDay("otherDay.later", later, later[0]),
  ];
}
