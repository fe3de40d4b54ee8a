import type { Brief } from "../../../domain/committee/roles/registry.ts";
import type { Phrased } from "./points.ts";
import { cite, reader, tally } from "./points.ts";

/** The word for the side that two signs share, or null when they differ or one is unknown. */
const agreed = <const Word>(first: number, second: number, above: Word, below: Word): Word | null =>
  first * second > 0 ? (first > 0 ? above : below) : null;

export function technical({ company, price, sentiment, rebuttal }: Brief<"technical">): Phrased<"technical"> {
  const value = reader(price, sentiment);
  const regime = price.facts.find(({ id }) => id === "regime")?.value;
  const [close, rsi, index] = [value("close"), value("rsi14"), value("index.vsAverage")];
  const { points, score, claims } = tally(
    [
      regime === "uptrend" && [0.5, cite("claim.regime")],
      regime === "downtrend" && [-0.5, cite("claim.regime")],
      regime === "range_bound" && value("range52w") >= 0 && [0, cite("claim.noTrend")],
      regime === "crash" && [-1, cite("claim.crashed")],
      close > value("sma200") && [0.5, cite("claim.above200")],
      close <= value("sma200") && [-0.5, cite("claim.below200")],
      close > value("sma50") && [0.5, cite("claim.above50")],
      close <= value("sma50") && [-0.5, cite("claim.below50")],
      value("macd") > value("macdSignal") && [0.25, cite("claim.macdUp")],
      value("macd") < value("macdSignal") && [-0.25, cite("claim.macdDown")],
      rsi <= 30 && [1, cite("claim.oversold")],
      rsi >= 70 && [-1, cite("claim.overbought")],
    ],
    2,
  );
  const yields = score > 0 && rebuttal !== null && rebuttal.other.stance !== "ok";
  const level = (id: string): string | null => (Number.isNaN(value(id)) ? null : id);
  return {
    symbol: company.symbol,
    signal: score,
    strength: Math.min(10, Math.round(2 + 3 * Math.abs(points))) - (yields ? 2 : 0),
    ground:
      score === 0 ? "no-edge" : score > 0 && rsi <= 30 ? "oversold" : score < 0 && rsi >= 70 ? "overbought" : "trend",
    trend: agreed(close - value("sma200"), close - value("sma50"), "up", "down") ?? "mixed",
    momentum: agreed(value("macd") - value("macdSignal"), rsi - 50, "up", "down") ?? "flat",
    volatility: value("spike") >= 1.25 ? "high" : value("spike") <= 0.8 ? "calm" : "normal",
    backdrop: Number.isNaN(index) ? "unknown" : (agreed(index, value("index.change"), "good", "bad") ?? "mixed"),
    support: level("support"),
    resistance: level("resistance"),
    entry: "close",
    stop: level("atrStop"),
    claims: yields ? [...claims, cite("claim.yields")] : claims,
  };
}
