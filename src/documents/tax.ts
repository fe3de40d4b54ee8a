import type { Desk } from "../desk/desk.ts";
import type { ResultOf } from "../desk/operation.ts";
import { tax } from "../desk/tax/tax.ts";
import { formatShare } from "../domain/money/format.ts";
import type { Maybe } from "../domain/money/unknown.ts";
import type { Harvest } from "../domain/tax/harvest.ts";
import { shellWord } from "../domain/text.ts";
import type { Block, Cell, Column, Document } from "../domain/words/document.ts";
import {
  documentOf,
  listOf,
  nextStep,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import { phrase, type Text } from "../domain/words/phrase.ts";
import { gain, money } from "./figures.ts";
import { defineReport, HOUSEHOLD_FLAG } from "./report.ts";

type Tax = ResultOf<typeof tax>;

const SHOWN_SALES = 20;
const SHOWN_ROWS = 10;

const deskColumn = ({ desks }: Tax): Column<{ desk: string }> | false =>
  desks.length > 1 && [phrase("household.desk"), ({ desk }) => desk];

function totals(result: Tax): Block {
  const { currency, usRules, estimate } = result;
  const some = (label: Text, amount: Maybe): [Text, Cell][] =>
    amount === "0" ? [] : [[label, money(amount, currency)]];
  const gains: [Text, Cell][] = usRules
    ? [
        [phrase("tax.shortTerm"), gain(result.shortTerm, currency)],
        [phrase("tax.longTerm"), gain(result.longTerm, currency)],
        ...some(phrase("tax.disallowed"), result.disallowed),
      ]
    : [[phrase("tax.gain"), gain(result.gain, currency)]];
  const rates = estimate && { short: formatShare(estimate.shortTermRate), long: formatShare(estimate.longTermRate) };
  return tableOf<[Text, Cell]>(
    [
      ...gains,
      ...(rates ? some(phrase("tax.estimate", rates), estimate.amount) : []),
      [phrase("tax.dividends"), money(result.dividends, currency)],
      [phrase("tax.interest"), money(result.interest, currency)],
      ...some(phrase("tax.otherIncome"), result.otherIncome),
      ...some(phrase("tax.withholding"), result.withholding),
    ],
    ["", ([label]) => label],
    ["", ([, figure]) => figure, "numeric"],
  );
}

function salesOf(result: Tax): Document {
  const { sales, usRules, year, desks } = result;
  const shown = sales.slice(-SHOWN_SALES);
  return section(
    sales.length > shown.length
      ? phrase("tax.lastSales", { shown: shown.length, count: sales.length })
      : phrase("tax.sales"),
    tableOf(
      shown,
      [phrase("lots.sold"), ({ symbol }) => symbol],
      deskColumn(result),
      [phrase("lots.quantity"), ({ quantity }) => quantity, "numeric"],
      [phrase("books.date"), ({ sold }) => sold],
      usRules && [phrase("tax.term"), ({ term }) => phrase(term === "long" ? "tax.long" : "tax.short")],
      [phrase("lots.proceeds"), ({ proceeds }) => money(proceeds), "numeric"],
      [phrase("tax.basis"), ({ basis }) => money(basis), "numeric"],
      shown.some(({ disallowed }) => disallowed !== "0") && [
        phrase("tax.washed"),
        ({ disallowed }) => (disallowed === "0" ? "" : money(disallowed)),
        "numeric",
      ],
      [phrase("lots.gain"), (sale) => gain(sale.gain), "numeric"],
    ),
    sales.length > 0 &&
      nextStep(
        phrase("tax.toCsv"),
        `tax --year ${year}${desks.length > 1 ? " --household" : ""} --csv sales-${year}.csv`,
      ),
  );
}

const saleCommand = ({ symbol, quantity, lots }: Harvest): string =>
  `propose sell ${shellWord(symbol)} ${quantity}${lots ? ` --lots ${lots.join(",")}` : ""}`;

function harvests(result: Tax, desk: Desk): Document {
  const table = (rows: Harvest[], ...more: Column<Harvest>[]): Block =>
    tableOf(
      rows.slice(0, SHOWN_ROWS),
      [phrase("lots.held"), ({ symbol }) => symbol],
      deskColumn(result),
      [phrase("lots.quantity"), ({ quantity }) => quantity, "numeric"],
      [phrase("tax.loss"), ({ loss }) => money(loss), "numeric"],
      ...more,
    );
  const [now, later] = [result.harvest, result.harvestLater];
  const title = (code: "tax.harvest" | "tax.harvestLater", { length: count }: Harvest[]): Text =>
    phrase(code, { count, cut: count > SHOWN_ROWS, shown: SHOWN_ROWS });
  const first = now.find((harvest) => harvest.desk === desk.name);
  return documentOf(
    section(
      title("tax.harvest", now),
      table(now, [phrase("tax.ofItShort"), ({ shortTerm }) => money(shortTerm), "numeric"]),
      now.length > 0 && paragraph(toned("muted", phrase("tax.buyNoneBack"))),
      first && nextStep(phrase("tax.toHarvest"), saleCommand(first)),
    ),
    section(
      title("tax.harvestLater", later),
      table(
        later,
        [phrase("tax.washed"), ({ disallowed }) => money(disallowed), "numeric"],
        [phrase("tax.clearOn"), ({ clearOn }) => clearOn ?? ""],
      ),
    ),
  );
}

function adjustedLots(result: Tax): Document {
  const { adjusted } = result;
  return section(
    phrase("tax.adjusted", { count: adjusted.length, cut: adjusted.length > SHOWN_ROWS, shown: SHOWN_ROWS }),
    tableOf(
      adjusted.slice(0, SHOWN_ROWS),
      [phrase("lots.held"), ({ symbol }) => symbol],
      deskColumn(result),
      [phrase("lots.acquired"), ({ acquired }) => acquired],
      [phrase("lots.quantity"), ({ quantity }) => quantity, "numeric"],
      [phrase("tax.basis"), ({ basis }) => money(basis), "numeric"],
      [phrase("tax.since"), ({ since }) => since],
    ),
  );
}

function taxDocument(result: Tax, desk: Desk): Document {
  const { from, to, desks, usRules, avoid, warnings } = result;
  return documentOf(
    paragraph(toned("muted", phrase("tax.title", { from, to, desks: desks.map(({ name }) => name) }))),
    totals(result),
    salesOf(result),
    adjustedLots(result),
    harvests(result, desk),
    section(phrase("tax.avoid"), listOf(avoid.map((about) => phrase("tax.avoidUntil", about)))),
    paragraph(toned("muted", phrase(usRules ? "tax.noAdvice" : "tax.noRules"))),
    warningsOf(warnings),
  );
}

export const report = defineReport({
  operation: tax,
  about: phrase("about.tax"),
  flags: { year: ["the tax year, by the year that it begins in (default: this one)", "year"], ...HOUSEHOLD_FLAG },
  examples: ["tax", "tax --year 2025 --csv sales-2025.csv"],
  document: taxDocument,
});
