import type { Call } from "../../../domain/committee/briefs/dossier.ts";
import type { Brief, Reply } from "../../../domain/committee/roles/registry.ts";
import type { Verdict } from "../../../domain/committee/verdict.ts";
import { reader } from "./points.ts";

/** A score counts as itself, and any other stance as its direction. */
const voteOf = ({ stance, direction }: Call): number => Number(stance) || direction;

const names = new Intl.ListFormat("en-GB");

export function cio({ company, opinions, evidence, strategies }: Brief<"cio">): Reply<"cio"> {
  const votes = opinions.flatMap(({ role, call }) => (call ? { role, vote: voteOf(call) } : []));
  const net = votes.reduce((total, { vote }) => total + vote, 0);
  const officer = opinions.find(({ role }) => role === "risk-officer")?.call;
  const isHighRisk = officer?.stance === "high-risk";
  const isHeld = reader(evidence)("weight") > 0;
  const strategy = strategies[0]?.name ?? null;

  function decide(): [Verdict, string] {
    if (isHeld && isHighRisk && net <= -4) return ["SELL", "The risk is high and the analysts are firmly against it."];
    if (isHeld && isHighRisk && officer.ground === "concentration")
      return ["TRIM", "At {weight} it is too much of the account."];
    if (!strategy) return ["HOLD", "No strategy's conditions hold."];
    if (isHighRisk) return ["HOLD", `The conditions of ${strategy} hold, but the risk officer rates it high-risk.`];
    if (net >= 1)
      return ["BUY", `The conditions of ${strategy} hold at {close}, and the analysts are for it on balance.`];
    if (net >= -2)
      return [
        "ACCUMULATE",
        `The conditions of ${strategy} hold at {close}, but with no majority for it, so half size.`,
      ];
    return ["HOLD", `The conditions of ${strategy} hold, but the analysts are firmly against it.`];
  }

  const side = (label: string, sign: number): string[] => {
    const roles = votes.filter(({ vote }) => Math.sign(vote) === sign).map(({ role }) => role);
    return roles.length > 0 ? [`${label}: ${names.format(roles)}.`] : [];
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
    memo: [reason, ...side("For", 1), ...side("Against", -1)],
  };
}
