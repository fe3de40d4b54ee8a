import type { Ticket } from "../../domain/orders/ticket.ts";

/** A ticket as the owner saw it, and how many of their signatures on it the desk has not turned down. */
export interface Card {
  ticket: Ticket;
  signatures: number;
}

/** By ticket. */
export type Cards = Map<string | undefined, Card>;
