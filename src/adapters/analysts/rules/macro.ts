import type { Brief } from "../../../domain/committee/roles/registry.ts";
import type { Phrased } from "./points.ts";
import { cite, reader, tally } from "./points.ts";

export function macro({ market }: Brief<"macro">): Phrased<"macro"> {
  const value = reader(market);
  const [fear, trend, rates] = [value("vix.percentile"), value("index.vsAverage"), value("yield.change")];
  const { score, claims } = tally(
    [
      fear >= 0.85 && [-2, cite("claim.fear")],
      fear > 0.35 && fear < 0.85 && [0, cite("claim.ordinary")],
      fear <= 0.35 && [1, cite("claim.calm")],
      trend > 0 && [2, cite("claim.index")],
      trend <= 0 && [-2, cite("claim.index")],
      value("index.change") <= -0.05 && [-1, cite("claim.indexMoved")],
      rates >= 0.5 && [-1, cite("claim.yieldUp")],
      rates <= -0.5 && [1, cite("claim.yieldDown")],
      value("dollar.change") >= 0.03 && [-1, cite("claim.dollar")],
    ],
    5,
  );
  return {
    stance: score >= 3 ? "risk-on" : score <= -3 ? "risk-off" : "neutral",
    strength: 2 * Math.abs(score),
    score,
    claims,
  };
}
