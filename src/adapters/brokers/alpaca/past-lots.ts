import type { Books } from "../../../domain/ledger/books.ts";
import { EMPTY_BOOKS } from "../../../domain/ledger/books.ts";
import type { BookFact } from "../../../domain/ledger/entries.ts";
import { foldBooks } from "../../../domain/ledger/fold.ts";
import { averageCost } from "../../../domain/ledger/lots.ts";
import { type Activity, tradeOf } from "../../../domain/orders/activity.ts";
import type { BrokerLot } from "../../../domain/orders/balances.ts";
import type { Instant } from "../../../domain/time.ts";

type Step = { at: Instant; factsAfter(books: Books): BookFact[] | Promise<BookFact[] | null> };

/**
 * Alpaca lists no lots, so they are worked out from all that the account ever did, selling the oldest first. A symbol
 * whose past has a hole in it, or a cost that nothing divides, gets none.
 */
export async function pastLots({ orders, events, actions = [] }: Activity): Promise<Map<string, BrokerLot[]>> {
  const steps: Step[] = [
    ...actions.map(({ moments, factsAfter }) => ({ at: moments.toSorted()[0] ?? "", factsAfter })),
    ...events
      .filter(({ fact }) => fact.type === "return-of-capital")
      .map(({ at, fact }) => ({ at, factsAfter: () => [fact] })),
    ...orders.flatMap((report) =>
      report.fills.map((fill) => ({ at: fill.at, factsAfter: () => [tradeOf(report, fill)] })),
    ),
  ];
  const doubtful = new Set<string | undefined>();
  let [books, seq] = [EMPTY_BOOKS, 0];
  for (const { at, factsAfter } of steps.sort((a, b) => a.at.localeCompare(b.at))) {
    const facts = (await factsAfter(books)) ?? [];
    const folded = foldBooks(
      books,
      facts.map((fact) => ({ ...fact, seq: ++seq, recordedAt: at, effectiveAt: at })),
    );
    for (const { subject } of folded.faults) doubtful.add(subject);
    for (const fact of facts)
      if ("costShare" in fact && fact.costShare === null) doubtful.add(fact.symbol).add(fact.into);
    books = folded.books;
  }
  return new Map(
    Object.values(books.positions)
      .filter(({ symbol, quantity }) => !doubtful.has(symbol) && !quantity.startsWith("-"))
      .map(({ symbol, lots }) => [
        symbol,
        lots.map((lot) => ({ quantity: lot.quantity, price: averageCost(lot), acquired: lot.day })),
      ]),
  );
}
