import { type Decisions, foldDecision, NO_DECISIONS } from "./decisions.ts";
import type { DeskOpened, Entry } from "./entry.ts";
import { type Books, EMPTY_BOOKS, type Fault } from "./ledger/books.ts";
import type { BookEntry } from "./ledger/entries.ts";
import { effectiveEntries, isBookEntry, takesBack } from "./ledger/entries.ts";
import { foldBooks } from "./ledger/fold.ts";
import { refold } from "./ledger/refold.ts";
import type { Planning } from "./orders/basket.ts";
import { NO_PLANNING } from "./orders/basket.ts";
import { EMPTY_ORDER_BOOK, foldOrders, type OrderBook } from "./orders/order-book.ts";
import { foldPlanning } from "./orders/planning.ts";
import type { Stamp } from "./stamp.ts";
import type { Instant } from "./time.ts";

/** Raise it when a fold changes, and every checkpoint is rebuilt from its journal. */
export const FOLD_VERSION = 24;

/** The folds of the journal. It is plain JSON, and is never changed in place. */
export interface DeskState {
  seq: number;
  opened: (DeskOpened & Stamp) | null;
  /** The highest format that has been written to the journal. */
  format: number;
  /** When the latest thing happened. */
  through: Instant;
  books: Books;
  orders: OrderBook;
  planning: Planning;
  decisions: Decisions;
}

export const EMPTY_STATE: DeskState = {
  seq: 0,
  opened: null,
  format: 0,
  through: "",
  books: EMPTY_BOOKS,
  orders: EMPTY_ORDER_BOOK,
  planning: NO_PLANNING,
  decisions: NO_DECISIONS,
};

/** A backdated entry or a reversal changes what followed it, so the books must be folded from the start. */
export const rewritesThePast = ({ books }: DeskState, batch: readonly Entry[]): boolean =>
  batch.some((entry) => isBookEntry(entry) && (takesBack(entry) || entry.effectiveAt < books.through));

/** The entries that count, with each fill under the strategy that its ticket named. */
const attributed = (entries: readonly Entry[], { orders, tickets }: OrderBook): BookEntry[] =>
  effectiveEntries(entries).map((entry) => {
    const strategy =
      entry.type === "trade" && entry.orderId && tickets[orders[entry.orderId]?.ticketId ?? ""]?.ticket.strategy;
    return strategy ? { ...entry, strategy } : entry;
  });

/** The state after a batch, and the faults that it brings. `earlier` is needed only if it rewrites the past. */
export function advance(
  state: DeskState,
  batch: readonly Entry[],
  earlier: readonly Entry[] | null,
): { state: DeskState; faults: Fault[] } {
  const orders = foldOrders(state.orders, batch);
  const { books, faults } = earlier
    ? refold(state.books, effectiveEntries(earlier), attributed([...earlier, ...batch], orders))
    : foldBooks(state.books, attributed(batch, orders));
  return {
    faults,
    state: {
      seq: batch.at(-1)?.seq ?? state.seq,
      opened: state.opened ?? batch.find((entry) => entry.type === "desk") ?? null,
      format: batch.findLast((entry) => entry.type === "desk")?.format ?? state.format,
      books,
      orders,
      through: batch.reduce(
        (last, { type, effectiveAt: at }) => (type !== "desk" && type !== "passkey" && at > last ? at : last),
        state.through,
      ),
      planning: batch.reduce((planning, entry) => foldPlanning(planning, entry, orders), state.planning),
      decisions: batch.reduce(foldDecision, state.decisions),
    },
  };
}
