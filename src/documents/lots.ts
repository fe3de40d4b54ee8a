import { lots } from "../desk/books/lots.ts";
import type { ResultOf } from "../desk/operation.ts";
import { formatMoney, signed } from "../domain/money/format.ts";
import { shellWord } from "../domain/text.ts";
import {
  type Document,
  documentOf,
  nextStep,
  paragraph,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import { phrase } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";

type Lots = ResultOf<typeof lots>;

import { gain } from "./figures.ts";

function summary({ holdings, realized, currency }: Lots, symbol?: string): Document {
  return documentOf(
    tableOf(
      holdings,
      [phrase("lots.held"), (held) => held.symbol],
      [phrase("lots.lots"), (held) => String(held.lots), "numeric"],
      [phrase("lots.oldest"), (held) => held.oldest],
      [phrase("lots.quantity"), (held) => held.quantity, "numeric"],
      [phrase("lots.cost"), (held) => formatMoney(held.cost, held.currency), "numeric"],
      [phrase("lots.gain"), (held) => gain(held.gain, held.currency), "numeric"],
    ),
    realized.sales > 0 &&
      paragraph(
        phrase("lots.realizedInAll", {
          count: realized.sales,
          gain: realized.gain && signed(formatMoney(realized.gain, currency)),
        }),
      ),
    !symbol && holdings[0] && nextStep(phrase("lots.ofOne"), `lots ${shellWord(holdings[0].symbol)}`),
    nextStep(phrase("lots.ofAll"), symbol ? `lots ${shellWord(symbol)} --all` : "lots --all"),
  );
}

function lists({ lots: held, sales, currency }: Lots): Document {
  return documentOf(
    held.length === 0 && paragraph(phrase("lots.none")),
    tableOf(
      held,
      [phrase("lots.held"), (lot) => lot.symbol],
      [phrase("lots.acquired"), (lot) => lot.acquired],
      [phrase("lots.quantity"), (lot) => lot.quantity, "numeric"],
      [phrase("lots.cost"), (lot) => formatMoney(lot.cost, lot.currency), "numeric"],
      [phrase("lots.gain"), (lot) => gain(lot.gain, lot.currency), "numeric"],
      currency === "USD" && [
        phrase("lots.term"),
        (lot) =>
          lot.quantity.startsWith("-") ? phrase("lots.owed") : phrase("lots.longTerm", { days: lot.daysToLongTerm }),
      ],
    ),
    tableOf(
      sales,
      [phrase("lots.sold"), (sale) => sale.symbol],
      [phrase("books.date"), (sale) => sale.day],
      [phrase("lots.quantity"), (sale) => sale.quantity, "numeric"],
      [phrase("lots.proceeds"), (sale) => formatMoney(sale.proceeds, sale.currency), "numeric"],
      [phrase("lots.realized"), (sale) => gain(sale.baseGain, currency), "numeric"],
      sales.some(({ cause }) => cause !== "sale") && [
        phrase("lots.cause"),
        ({ cause }) => (cause === "sale" ? "" : phrase(`lots.by.${cause}`)),
      ],
    ),
  );
}

const lotsDocument = (result: Lots, symbol?: string): Document =>
  documentOf(
    result.summed ? summary(result, symbol) : lists(result),
    paragraph(toned("muted", phrase("lots.method", { method: result.method }))),
    warningsOf(result.warnings),
  );

export const report = defineReport({
  operation: lots,
  about: phrase("about.lots"),
  argument: "symbol",
  flags: { all: ["list every lot and sale, however many (as --json does)"] },
  brief: { all: false },
  whole: { all: true },
  examples: ["lots", "lots AAPL --all"],
  document: (result, _, { symbol }) => lotsDocument(result, symbol),
});
