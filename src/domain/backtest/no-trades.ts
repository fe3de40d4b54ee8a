import { type Condition, partsOf } from "../strategy/expression.ts";
import { entersAt, signalsOf } from "../strategy/signals.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { FALSE, TRUE, type Truths } from "../strategy/truth.ts";
import { joined, phrase, sentences, type Text } from "../words/phrase.ts";
import { rangeOf } from "./market.ts";
import type { Simulation } from "./simulate.ts";
import type { Stage } from "./stage.ts";

const isExtreme = ({ test }: Condition): boolean =>
  partsOf(test).some((part) => part.kind === "call" && (part.name === "highest" || part.name === "lowest")) &&
  !partsOf(test).some((part) => part.kind === "ago");

function whyIdle(strategy: Strategy, { markets, days }: Stage, isWithheld: boolean): Text {
  if (strategy.plan) return phrase("backtest.idlePlan");
  const lanes = markets.map((market) => {
    const [start, end] = rangeOf(market, days);
    // The last close has no open after it.
    const closes = Array.from({ length: Math.max(0, end - 1 - start) }, (_, offset) => start + offset);
    return { ...market, closes, signals: signalsOf(strategy, market.evaluator) };
  });
  const ever = (truth: number, columnOf: (lane: (typeof lanes)[number]) => Truths): boolean =>
    lanes.some((lane) => {
      const column = columnOf(lane);
      return lane.closes.some((index) => column[index] === truth);
    });

  for (const condition of strategy.enter) {
    const was = (truth: number): boolean =>
      ever(truth, ({ evaluator }) => evaluator.test(condition.test, strategy.params));
    if (was(TRUE)) continue;
    const name = JSON.stringify(condition.words ?? condition.text);
    if (!was(FALSE)) return phrase("backtest.neverDefined", { name });
    return sentences(phrase("backtest.neverHeld", { name }), isExtreme(condition) && phrase("backtest.extremeHint"));
  }
  if (!ever(TRUE, ({ signals }) => signals.enter)) return phrase("backtest.neverAllHeld");
  if (isWithheld) return phrase("backtest.allWithheld");
  return lanes.some(({ closes, signals }) => closes.some((index) => entersAt(signals, index)))
    ? phrase("backtest.underOneShare")
    : phrase("backtest.exitHeldToo");
}

/** Why no strategy so much as asked the rulebook for a buy. */
export const whyNoTrades = (mix: Strategy[], stage: Stage, { withheld }: Simulation): Text =>
  joined(
    "sentences",
    mix.map((strategy) => {
      const text = whyIdle(strategy, stage, withheld > 0);
      return mix.length > 1 ? phrase("common.labelled", { label: strategy.name, text }) : text;
    }),
  );
