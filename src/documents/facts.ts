import { facts } from "../desk/market/facts.ts";
import { formatFact } from "../domain/market/fact.ts";
import type { Odds } from "../domain/market/odds.ts";
import type { PriceFacts } from "../domain/market/price-facts.ts";
import { INDICATORS } from "../domain/market/price-facts.ts";
import { regimeInWords } from "../domain/market/regime-words.ts";
import { formatPrice, formatShare, signed } from "../domain/money/format.ts";
import type { Block, Document } from "../domain/words/document.ts";
import { documentOf, heading, labelled, paragraph, section, tableOf, toned } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase } from "../domain/words/phrase.ts";
import { change, share } from "./figures.ts";
import { defineReport } from "./report.ts";

const chance = (fraction: number | undefined): Text => share(fraction ?? null, 0);

function indicatorTable({ indicators }: PriceFacts): Block {
  // `Object.keys` forgets that these are the indicators' own names.
  const names = Object.keys(INDICATORS) as (keyof typeof INDICATORS)[];
  const figure = (name: (typeof names)[number]): Text => {
    const value = indicators[name];
    return value === null ? phrase("common.unknown") : formatFact({ value, unit: INDICATORS[name][1] });
  };
  return tableOf(names, ["", (name) => toned("muted", phrase(`indicator.${name}`))], ["", figure, "numeric"]);
}

const spread = ({ adjusted }: Odds): Text =>
  adjusted
    ? phrase("figure.range", { low: signed(formatShare(adjusted.p10)), high: signed(formatShare(adjusted.p90)) })
    : phrase("common.unknown");

const oddsTable = (odds: Odds[]): Block =>
  tableOf(
    odds,
    [phrase("facts.after"), ({ days }) => phrase("facts.days", { days })],
    [phrase("facts.median"), ({ adjusted }) => change(adjusted?.median ?? null), "numeric"],
    [phrase("facts.anyDay"), ({ base }) => change(base?.median ?? null), "numeric"],
    [phrase("facts.loss"), ({ adjusted }) => chance(adjusted?.pBelow), "numeric"],
    [phrase("facts.anyDay"), ({ base }) => chance(base?.pBelow), "numeric"],
    [phrase("facts.within"), spread, "numeric"],
    [
      phrase("facts.samples"),
      ({ effectiveSamples: count, tooFew }) => (tooFew ? phrase("facts.tooFew", { count }) : String(count)),
    ],
  );

export function factsDocument(result: PriceFacts): Document {
  const { symbol, name, currency, asOf, close, bars, regime, odds, shapes } = result;
  const hasOdds = odds.some(({ samples }) => samples > 0);
  return documentOf(
    heading(name ? `${symbol} ${name}` : symbol),
    labelled(
      [phrase("report.close"), phrase("facts.close", { price: `${formatPrice(close)} ${currency}`, day: asOf, bars })],
      [
        phrase("report.regime"),
        toned(
          "strong",
          regimeInWords(regime, (id) => result.indicators[id]),
        ),
      ],
    ),
    indicatorTable(result),
    hasOdds ? section(phrase("facts.past"), oddsTable(odds)) : paragraph(phrase("facts.short")),
    shapes &&
      paragraph(
        phrase("facts.paths", {
          dipThenRise: chance(shapes.dipThenRise),
          straightRise: chance(shapes.straightRise),
          popThenFade: chance(shapes.popThenFade),
          straightFall: chance(shapes.straightFall),
        }),
      ),
    hasOdds && paragraph(toned("muted", phrase("facts.context"))),
  );
}

export const report = defineReport({
  operation: facts,
  about: phrase("about.facts"),
  argument: "symbol",
  document: factsDocument,
});
