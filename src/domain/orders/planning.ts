import type { Entry } from "../entry.ts";
import type { DecimalText } from "../money/decimal.ts";
import { dec } from "../money/decimal.ts";
import type { Basket, Planning } from "./basket.ts";
import { NO_PLANNING } from "./basket.ts";
import { isLive } from "./order.ts";
import type { OrderBook } from "./order-book.ts";
import type { Ticket } from "./ticket.ts";

const basketOfTicket = ({ tickets, baskets }: OrderBook, ticketId = ""): Basket | undefined =>
  baskets[tickets[ticketId]?.ticket.basket ?? ""];

const spendsNewCash = (basket: Basket | undefined): boolean => basket?.why === "new-cash" && !basket.spendsAll;

export function foldPlanning(planning: Planning, entry: Entry, book: OrderBook): Planning {
  switch (entry.type) {
    case "deposit":
      return { ...planning, inflow: planning.inflow + Number(entry.amount) * Number(entry.rate) };
    case "income":
      return {
        ...planning,
        inflow: planning.inflow + (Number(entry.amount) - Number(entry.withholding)) * Number(entry.rate),
      };
    case "trade":
      return spendsNewCash(basketOfTicket(book, book.orders[entry.orderId ?? ""]?.ticketId))
        ? { ...planning, invested: planning.invested + (Number(entry.amount) + Number(entry.fee)) * Number(entry.rate) }
        : planning;
    case "approval": {
      const basket = basketOfTicket(book, entry.ticketId);
      if (!basket || spendsNewCash(basket)) return planning;
      if (basket.spendsAll) return { ...planning, inflow: 0, invested: 0 };
      return {
        ...NO_PLANNING,
        settled: basket.settles ?? planning.settled,
        unfinished: basket.why === "weights" ? basket.id : null,
      };
    }
    case "plan-settled":
      return {
        ...(entry.afresh ? NO_PLANNING : planning),
        settled: { plan: entry.plan, day: entry.day },
        unfinished: null,
      };
    default:
      return planning;
  }
}

/** A fill this near its ticket is the ticket done: the rest went to the price moving. */
const NEARLY_ALL = 0.98;

export const ticketsOfBasket = ({ tickets }: OrderBook, { ticketIds }: Basket): Ticket[] =>
  ticketIds.flatMap((id) => tickets[id]?.ticket ?? []);

/** What became of each ticket: whether it may still trade, and the shares that it did not. */
export function leftOf(
  book: OrderBook,
  tickets: Ticket[],
): { ticket: Ticket; isUnderWay: boolean; quantity: DecimalText }[] {
  const orders = Object.values(book.orders).filter(({ purpose }) => purpose !== "protect");
  return tickets.flatMap((ticket) => {
    const order = orders.find(({ ticketId }) => ticketId === ticket.id);
    const isUnderWay = order ? isLive(order) : book.tickets[ticket.id]?.status === "approved";
    const isDone = !isUnderWay && Number(order?.filled ?? 0) >= NEARLY_ALL * Number(ticket.quantity);
    return isDone
      ? []
      : {
          ticket,
          isUnderWay,
          quantity: dec(ticket.quantity)
            .minus(order?.filled ?? 0)
            .toString(),
        };
  });
}

/** The baskets that some of these tickets belong to. */
export const basketsOf = ({ baskets }: OrderBook, tickets: Ticket[]): Basket[] =>
  [...new Set(tickets.map(({ basket }) => basket))].flatMap((id) => (id && baskets[id]) || []);
