import { watchOf } from "../alerts/crossings.ts";
import type { PriceHistory } from "../market/bars.ts";
import { countThrough, valueAt } from "../market/bars.ts";
import { rsi } from "../market/indicators.ts";
import { FUNDAMENTALS } from "../market/research.ts";
import { mean } from "../market/statistics.ts";
import { type Condition, type Params, partsOf } from "../strategy/expression.ts";
import { parseTest, priceScope } from "../strategy/parse.ts";
import { type Day, dayNumber } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { joined, phrase } from "../words/phrase.ts";
import type { KeptFacts, Review, Trial } from "./thesis.ts";
import { keptFacts } from "./thesis.ts";

/** The kept facts that bars give, at the close of a day and in today's shares. */
export function factsOnBars({ bars }: PriceHistory, day: Day): KeptFacts {
  const closes = bars.close.subarray(0, countThrough(bars, dayNumber(day)));
  const values: KeptFacts = {
    close: valueAt(closes, closes.length - 1),
    sma200: closes.length < 200 ? undefined : mean(closes.subarray(-200)),
    rsi14: rsi(closes.subarray(-1000), 14).at(-1),
  };
  return keptFacts((id) => values[id]);
}

const NO_ACCOUNTS: Params = Object.fromEntries(Object.keys(FUNDAMENTALS).map((id) => [id, Number.NaN]));

/** It may name prices and the accounts alike. The accounts are its parameters, as they are the same at every bar. */
export const wrongIfCondition = (text: string): Condition => ({
  words: null,
  text,
  test: parseTest(text, priceScope(NO_ACCOUNTS)),
});

export function ownersTrial(
  condition: Condition,
  market: { history: PriceHistory; others: PriceHistory[] } | null,
  accounts: Params,
  since: Day,
): Trial {
  const shown = Object.entries(accounts).map(([id, value]) => [id, Number(value.toPrecision(4))]);
  const watch =
    market &&
    watchOf(condition, market.history, market.others, since, { ...NO_ACCOUNTS, ...Object.fromEntries(shown) });
  const lacks = partsOf(condition.test).some((part) => part.kind === "param" && !(part.name in accounts));
  return { makes: "broken", text: watch && !lacks ? watch.describe() : condition.text, met: watch?.holds ?? null };
}

const PREMISES = {
  trend: ({ close, sma200 }: KeptFacts) => (close && sma200 ? close - sma200 : undefined),
  growth: ({ revenueGrowth }: KeptFacts) => revenueGrowth,
  profit: ({ profitMargin }: KeptFacts) => profitMargin,
};

/** What spoke for it at entry, each of which may since have turned. */
export const premiseTrials = (atEntry: KeptFacts, now: KeptFacts): Trial[] =>
  (["trend", "growth", "profit"] as const).flatMap((premise) => {
    const today = PREMISES[premise](now);
    return (PREMISES[premise](atEntry) ?? 0) > 0
      ? { makes: "weakened", text: phrase(`thesis.lost.${premise}`), met: today === undefined ? null : today < 0 }
      : [];
  });

/** What could not be checked is never taken to hold. */
export function verdictOn(by: Review["by"], since: Day, trials: Trial[]): Pick<Review, "state" | "summary"> {
  const why = (found: Trial[]): Text =>
    joined(
      "clauses",
      found.map(({ text }) => text),
    );
  for (const state of ["broken", "ended", "weakened"] as const) {
    const met = trials.filter((trial) => trial.met && trial.makes === state);
    if (met.length > 0) return { state, summary: phrase(`thesis.${state}`, { since, why: why(met) }) };
  }
  if (!by) return { state: "none", summary: phrase("thesis.none") };
  if (trials.length === 0 && by !== "plan") return { state: "unchecked", summary: phrase("thesis.untestable") };
  const open = trials.filter(({ met }) => met === null);
  return open.length > 0
    ? { state: "unchecked", summary: phrase("thesis.unchecked", { since, why: why(open) }) }
    : { state: "holds", summary: phrase("thesis.holds", { since }) };
}
