import type { Booked } from "../desk/books/book.ts";
import { formatMoney } from "../domain/money/format.ts";
import { type Document, documentOf, paragraph, warningsOf } from "../domain/words/document.ts";
import { phrase } from "../domain/words/phrase.ts";

export function bookedDocument({ entry, repeated, summary, cash, warnings }: Booked): Document {
  const balances = Object.entries(cash).map(([currency, amount]) => formatMoney(amount, currency));
  return documentOf(
    paragraph(phrase(repeated ? "booked.already" : "booked.now", { summary, seq: entry.seq })),
    paragraph(phrase("booked.cash", { balances })),
    warningsOf(warnings),
  );
}
