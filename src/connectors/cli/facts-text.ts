import { formatFact } from "../../domain/market/fact.ts";
import type { Odds, PathShapes } from "../../domain/market/odds.ts";
import { INDICATORS, type PriceFacts } from "../../domain/market/price-facts.ts";
import { formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import { plural } from "../../domain/text.ts";
import { blocks, bold, dim, table, wrap } from "../../terminal/layout.ts";

const change = (share: number | undefined): string => signed(formatShare(share ?? null));
const chance = (share: number | undefined): string => formatShare(share ?? null, 0);

function indicatorTable({ indicators }: PriceFacts): string {
  const known: Record<string, number | null> = indicators;
  const cells = Object.entries(INDICATORS).map(([id, [label, unit]]) => {
    const value = known[id] ?? null;
    return [dim(label), value === null ? "unknown" : formatFact({ value, unit })];
  });
  const half = Math.ceil(cells.length / 2);
  return table(
    ["", ">", "", "", ">"],
    cells.slice(0, half).map((left, row) => [...left, "", ...(cells[half + row] ?? [])]),
  );
}

const oddsTable = (odds: Odds[]): string =>
  table(
    ["After", ">Median", ">(any day)", ">Loss", ">(any day)", ">8 in 10 within", "Independent samples"],
    odds.map(({ days, adjusted, base, effectiveSamples, tooFew }) => [
      `${days} days`,
      change(adjusted?.median),
      change(base?.median),
      chance(adjusted?.pBelow),
      chance(base?.pBelow),
      adjusted ? `${change(adjusted.p10)} to ${change(adjusted.p90)}` : "unknown",
      `${effectiveSamples}${tooFew ? ", too few" : ""}`,
    ]),
  );

const pathsText = (shapes: PathShapes): string =>
  wrap(
    `Paths over 90 days: dip then rise ${chance(shapes.dipThenRise)}, straight rise ${chance(shapes.straightRise)}, ` +
      `pop then fade ${chance(shapes.popThenFade)}, straight fall ${chance(shapes.straightFall)}.`,
  ).join("\n");

export function factsText(facts: PriceFacts): string {
  const { symbol, name, currency, asOf, close, bars, regime, odds, shapes } = facts;
  const hasOdds = odds.some(({ samples }) => samples > 0);
  return blocks(
    `${bold(symbol)}${name ? ` ${name}` : ""}  ${formatPrice(close)} ${currency} on ${asOf}  ${dim(plural(bars, "bar"))}\nRegime: ${bold(regime)}`,
    indicatorTable(facts),
    hasOdds
      ? `${bold("What followed past days in this regime")}\n${oddsTable(odds)}`
      : "There is too little history for odds.",
    shapes && pathsText(shapes),
    hasOdds && dim("The odds are shrunk toward those of any day. They are context, never a forecast."),
  );
}
