import type { Brief, Reply } from "../../../domain/committee/roles/registry.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import type { Phrased } from "./points.ts";
import { cite, reader } from "./points.ts";

type Worry = readonly [severity: 1 | 2, ground: Reply<"risk-officer">["ground"], claim: Text];

const STANCES = ["ok", "concerned", "high-risk"] as const;

/** The gravest worry sets the stance. A target asset is meant to sit at its weight and to ride out losses. */
export function riskOfficer({ company, holdings, rebuttal }: Brief<"risk-officer">): Phrased<"risk-officer"> {
  const value = reader(holdings);
  const isTarget = value("targetWeight") > 0;
  const load = value("weight") / value(isTarget ? "targetWeight" : "weightCap");
  const loss = isTarget ? 0 : -value("gain");
  const isChartBad = rebuttal?.other.direction === -1 && (rebuttal.other.strength ?? 0) >= 7;
  const candidates: (Worry | false)[] = [
    Number.isNaN(value("equity")) && [2, "liquidity", cite("claim.unvalued")],
    load > 1.2 && [2, "concentration", cite("claim.overLimit")],
    value("dayChange") <= -value("dayLossCap") && [2, "loss", cite("claim.today")],
    loss >= 0.25 && [2, "loss", cite("claim.stands")],
    !isTarget && load > 0.8 && load <= 1.2 && [1, "concentration", cite("claim.nearCap")],
    value("cashShare") < value("cashBuffer") + 0.05 && [1, "liquidity", cite("claim.lowCash")],
    loss >= 0.05 && loss < 0.25 && [1, "loss", cite("claim.stands")],
    !isTarget && value("positions") >= 3 && value("riskShare") >= 0.5 && [1, "concentration", cite("claim.riskShare")],
    !isTarget &&
      value("correlation") >= 0.8 &&
      value("account.beta") >= 1 && [1, "concentration", cite("claim.sameBet")],
    !isTarget && value("lossToStops") >= 0.1 && [1, "loss", cite("claim.stopsCost")],
    isChartBad && [1, "technical-view", cite("claim.chartBad")],
  ];
  const worries = candidates.filter((worry) => worry !== false);
  const [severity, ground] = worries[0] ?? ([0, "none"] as const);
  return {
    symbol: company.symbol,
    stance: STANCES[severity],
    strength: Math.min(10, 3 + 2 * severity + worries.length),
    ground,
    concentration: Number.isNaN(load) ? null : Math.min(10, Math.round(10 * load)),
    claims: worries.length > 0 ? worries.map(([, , claim]) => claim) : [cite("claim.room")],
  };
}
