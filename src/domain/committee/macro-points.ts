import type { Code } from "../words/phrase.ts";

export const STANCES = ["risk-on", "neutral", "risk-off"] as const;
export type Stance = (typeof STANCES)[number];

type Point = readonly [points: number, claim: Extract<Code, `claim.${string}`>];

/** The macro formula's lines that apply to the market's facts. `value` is NaN for one that is unknown. */
export function macroPoints(value: (id: string) => number): Point[] {
  const [fear, trend, rates] = [value("vix.percentile"), value("index.vsAverage"), value("yield.change")];
  const lines: (Point | false)[] = [
    fear >= 0.85 && [-2, "claim.fear"],
    fear > 0.35 && fear < 0.85 && [0, "claim.ordinary"],
    fear <= 0.35 && [1, "claim.calm"],
    trend > 0 && [2, "claim.index"],
    trend <= 0 && [-2, "claim.index"],
    value("index.change") <= -0.05 && [-1, "claim.indexMoved"],
    rates >= 0.5 && [-1, "claim.yieldUp"],
    rates <= -0.5 && [1, "claim.yieldDown"],
    value("dollar.change") >= 0.03 && [-1, "claim.dollar"],
  ];
  return lines.filter((line) => line !== false);
}

export const stanceOf = (score: number): Stance => (score >= 3 ? "risk-on" : score <= -3 ? "risk-off" : "neutral");
