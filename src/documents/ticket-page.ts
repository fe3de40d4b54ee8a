import { stateThen } from "../desk/account/state-then.ts";
import type { Desk } from "../desk/desk.ts";
import { digestOf } from "../desk/orders/consent.ts";
import { findTicket, ticketsNamed } from "../desk/orders/find.ts";
import { formatPrice } from "../domain/money/format.ts";
import { describeTerms, fillPriceOf, isInDoubt, isLive, type Order, unfilled } from "../domain/orders/order.ts";
import type { TicketRecord } from "../domain/orders/order-book.ts";
import type { Block, Document, Tone } from "../domain/words/document.ts";
import { documentOf, listOf, paragraph, toned } from "../domain/words/document.ts";
import { distinct, joined, type Phrase, phrase, type Text, termOf } from "../domain/words/phrase.ts";
import { askingCard } from "./basket.ts";

interface Standing {
  label: Phrase;
  tone: Extract<Tone, "strong" | "muted" | "good" | "warn">;
}

/** A ticket or a basket as a page shows it: its card, and what has become of it. */
export interface TicketPage extends Standing {
  id: string;
  document: Document;
  outcome: Document;
  /** Names exactly the tickets on the card. Null when they can no longer be approved. */
  digest: string | null;
  /** The run that made it, and the symbol of its debate. */
  debate: [runId: string, symbol: string] | null;
  /** Whether the broker may have more to tell of it. */
  isUnderWay: boolean;
  /** On books kept by hand, the fills that are still to be recorded. */
  toRecord: { ticket: string; side: string; symbol: string; quantity: string }[];
}

function standingOf(desk: Desk, { ticket, status }: TicketRecord, orders: Order[]): Standing {
  if (status === "open")
    return desk.clock.now() < ticket.expiresAt
      ? { label: phrase("answer.open"), tone: "strong" }
      : { label: phrase("answer.expired"), tone: "muted" };
  if (status !== "used") return { label: phrase(`answer.${status}`), tone: status === "approved" ? "warn" : "muted" };
  const order = orders.findLast(({ ticketId, type }) => ticketId === ticket.id && type === ticket.type);
  if (!order) return { label: phrase("answer.used"), tone: "good" };
  const { state, filled } = order;
  if (state === "filled") return { label: phrase("answer.order.filled"), tone: "good" };
  if (state === "partially-filled" || filled !== "0") return { label: phrase("answer.mixed"), tone: "warn" };
  if (desk.venue.books === "owner" && isLive(order)) return { label: phrase("answer.byHand"), tone: "warn" };
  return {
    label: phrase(`answer.order.${state === "sending" ? "in-doubt" : state}`),
    tone: isInDoubt(order) || state === "rejected" || state === "held" ? "warn" : "muted",
  };
}

/** A list, since a phone has no room for the table that `orders` shows. */
const orderList = (orders: Order[]): Block =>
  listOf(
    orders.map((order) => {
      const price = fillPriceOf(order);
      const fill = price && phrase("answer.filledAt", { quantity: order.filled, price: formatPrice(price) });
      const notes = [
        order.purpose === "protect" && phrase("orders.protective"),
        order.state !== "filled" && (isInDoubt(order) ? phrase("orders.inDoubt") : termOf(order.state)),
        fill,
        order.reason,
      ];
      return [toned("strong", describeTerms(order)), [joined("clauses", notes)]];
    }),
  );

async function whyLapsed({ journal }: Desk, records: TicketRecord[]): Promise<Text[]> {
  const ids = records.flatMap(({ ticket, status }) => (status === "lapsed" ? ticket.id : []));
  const entries = ids.length > 0 ? await journal.entries() : [];
  return distinct(
    entries.flatMap((entry) => (entry.type === "ticket-closed" && ids.includes(entry.ticketId) ? entry.reason : [])),
  );
}

export async function ticketPage(desk: Desk, asked: string): Promise<TicketPage> {
  const { orders: book } = await stateThen(desk);
  const tickets = ticketsNamed(book, asked);
  const { ticket: first } = findTicket(book, tickets[0]?.id ?? asked);
  const basket = (first.basket?.startsWith(asked) && book.baskets[first.basket]) || null;
  const id = basket?.id ?? first.id;
  const all = (basket?.ticketIds ?? [id]).map((each) => findTicket(book, each));
  const orders = Object.values(book.orders).filter(({ ticketId }) => all.some(({ ticket }) => ticket.id === ticketId));
  const standings = tickets.map((ticket) => standingOf(desk, findTicket(book, ticket.id), orders));
  const [standing] = standings;
  const isOpen = standings.every(({ label }) => label.phrase === "answer.open");
  const isAlike = standings.every(({ label }) => label.phrase === standing?.label.phrase);
  const unfinished = orders.filter((order) => isLive(order) && order.purpose !== "protect");
  return {
    id,
    ...(standing && isAlike ? standing : { label: phrase("answer.mixed"), tone: "warn" }),
    document: [askingCard({ id, basket, tickets: [first, ...tickets.slice(1)] }, desk.venue.name)],
    outcome: documentOf(orderList(orders), (await whyLapsed(desk, all)).map(paragraph)),
    digest: isOpen ? digestOf(tickets) : null,
    debate: first.runId && !basket ? [first.runId, first.symbol] : null,
    isUnderWay: desk.broker !== null && (unfinished.length > 0 || all.some(({ status }) => status === "approved")),
    toRecord: (desk.broker ? [] : unfinished).map((order) => ({
      ticket: order.ticketId,
      side: order.side,
      symbol: order.symbol,
      quantity: unfilled(order).toString(),
    })),
  };
}
