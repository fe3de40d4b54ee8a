import type { Brief } from "../../../domain/committee/roles/registry.ts";
import type { Phrased } from "./points.ts";
import { cite, reader } from "./points.ts";

/** The rulebook has had its say. This adds what no cap covers: a stop inside the noise, and a bad day. */
export function riskManager({ company, proposal, holdings }: Brief<"risk-manager">): Phrased<"risk-manager"> {
  const value = reader(proposal, holdings);
  const unchanged = { symbol: company.symbol, quantity: null, stop: null };
  if (value("stopInRanges") < 0.5) {
    return {
      ...unchanged,
      decision: "VETO",
      claims: [cite("claim.noise")],
    };
  }
  if (value("dayChange") <= -value("dayLossCap") / 2) {
    const claims = [cite("claim.badDay")];
    return { ...unchanged, decision: "APPROVE_WITH_CHANGES", quantity: value("quantity") / 2, claims };
  }
  const claim = value("risk") > 0 ? cite("claim.risks") : cite("claim.weightAfter");
  return { ...unchanged, decision: "APPROVE", claims: [claim] };
}
