import type { BacktestResult } from "../domain/backtest/result.ts";
import type { Snapshot } from "../domain/backtest/simulate.ts";
import { formatShare } from "../domain/money/format.ts";
import { type Document, section, tableOf } from "../domain/words/document.ts";
import { joined, phrase, type Text } from "../domain/words/phrase.ts";
import { ourName, rivalName, some } from "./backtest-names.ts";
import { change } from "./figures.ts";

function largestOf(snapshot: Snapshot | undefined): Text {
  const held = Object.entries(snapshot?.weights ?? {}).sort((a, b) => b[1] - a[1]);
  const parts = held
    .filter(([, weight]) => weight >= 0.005)
    .map(([symbol, weight]) => `${symbol} ${formatShare(weight, 0)}`);
  return parts.length > 0 ? joined("list", some(parts)) : phrase("backtest.cash");
}

/** The first and the last may be parts of a year. */
export function years(result: BacktestResult): Document {
  const { years, benchmark, weights, plan } = result;
  const lastIn = (year: number): Snapshot | undefined => weights.findLast(({ date }) => date.startsWith(String(year)));
  return section(
    phrase("backtest.byYear"),
    years.length > 1 &&
      tableOf(
        years,
        [phrase("performance.year"), ({ year }) => String(year)],
        [ourName(result), (year) => change(year.return), "numeric"],
        [rivalName(result), ({ buyAndHold }) => change(buyAndHold), "numeric"],
        benchmark && [benchmark.name, (year) => change(year.benchmark), "numeric"],
        plan && [phrase("backtest.heldAtEnd"), ({ year }) => largestOf(lastIn(year))],
      ),
  );
}

export const rolling = (result: BacktestResult): Document =>
  section(
    phrase("backtest.rolling"),
    tableOf(
      result.rolling,
      [phrase("backtest.window"), ({ years }) => phrase("backtest.years", { years })],
      [phrase("backtest.worst"), ({ worst }) => change(worst), "numeric"],
      [phrase("backtest.median"), ({ median }) => change(median), "numeric"],
      [phrase("backtest.best"), ({ best }) => change(best), "numeric"],
      [
        phrase(result.plan ? "backtest.beatFirstWeights" : "backtest.beatHolding"),
        ({ ahead }) => formatShare(ahead, 0),
        "numeric",
      ],
    ),
  );

export const falls = (result: BacktestResult): Document =>
  section(
    phrase("backtest.falls"),
    tableOf(
      result.falls,
      [phrase("backtest.peak"), ({ peak }) => peak],
      [phrase("backtest.trough"), ({ trough }) => trough],
      [phrase("backtest.fall"), ({ depth }) => change(depth), "numeric"],
      [phrase("backtest.recovered"), ({ recovered }) => recovered ?? phrase("backtest.notYet")],
    ),
  );
