import { macroPoints, stanceOf } from "../../../domain/committee/macro-points.ts";
import type { Brief } from "../../../domain/committee/roles/registry.ts";
import type { Phrased } from "./points.ts";
import { cite, reader, tally } from "./points.ts";

export function macro({ market }: Brief<"macro">): Phrased<"macro"> {
  const { score, claims } = tally(
    macroPoints(reader(market)).map(([points, claim]) => [points, cite(claim)]),
    5,
  );
  return { stance: stanceOf(score), strength: 2 * Math.abs(score), score, claims };
}
