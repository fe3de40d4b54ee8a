import type { Call } from "../../../domain/committee/briefs/dossier.ts";
import type { Brief, RoleName } from "../../../domain/committee/roles/registry.ts";
import { titleOfRole } from "../../../domain/committee/roles/registry.ts";
import type { Verdict } from "../../../domain/committee/verdict.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import type { Phrased } from "./points.ts";
import { cite, reader } from "./points.ts";

/** A score counts as itself, and any other stance as its direction. */
const voteOf = ({ stance, direction }: Call): number => Number(stance) || direction;

export function cio({ company, opinions, evidence, strategies }: Brief<"cio">): Phrased<"cio"> {
  const votes = opinions.flatMap(({ role, call }) => (call ? { role, vote: voteOf(call) } : []));
  const net = votes.reduce((total, { vote }) => total + vote, 0);
  const officer = opinions.find(({ role }) => role === "risk-officer")?.call;
  const isHighRisk = officer?.stance === "high-risk";
  const isHeld = reader(evidence)("weight") > 0;
  const strategy = strategies[0]?.name ?? null;

  function decide(): [Verdict, Text] {
    if (reader(evidence)("planOrder") < 0)
      return net >= 3 ? ["HOLD", cite("claim.keep")] : ["TRIM", cite("claim.planSale")];
    if (isHeld && isHighRisk && net <= -4) return ["SELL", cite("claim.sell")];
    if (isHeld && isHighRisk && officer.ground === "concentration") return ["TRIM", cite("claim.trim")];
    if (!strategy) return ["HOLD", cite("claim.noSetup")];
    if (isHighRisk) return ["HOLD", phrase("claim.highRisk", { strategy })];
    if (reader(evidence)("planOrder") > 0 && net >= -2) return [net >= 1 ? "BUY" : "ACCUMULATE", cite("claim.planBuy")];
    if (net >= 1) return ["BUY", phrase("claim.buy", { strategy, close: "{close}" })];
    if (net >= -2) return ["ACCUMULATE", phrase("claim.half", { strategy, close: "{close}" })];
    return ["HOLD", phrase("claim.opposed", { strategy })];
  }

  const side = (code: "claim.for" | "claim.against", sign: number): Text[] => {
    const roles = votes.filter(({ vote }) => Math.sign(vote) === sign).map(({ role }) => titleOfRole(role as RoleName));
    return roles.length > 0 ? [phrase(code, { roles })] : [];
  };
  const [verdict, reason] = decide();
  return {
    symbol: company.symbol,
    verdict,
    confidence:
      verdict === "HOLD"
        ? 0.5
        : Math.min(80, 50 + 5 * Math.max(0, verdict === "SELL" || verdict === "TRIM" ? -net : net)) / 100,
    strategy: verdict === "BUY" || verdict === "ACCUMULATE" ? strategy : null,
    memo: [reason, ...side("claim.for", 1), ...side("claim.against", -1)],
  };
}
