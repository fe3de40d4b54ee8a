import { dec } from "../money/decimal.ts";
import { type Account, withBuy } from "../rulebook/account.ts";
import type { Finding } from "../rulebook/finding.ts";
import { type SizedBuy, sizedBuy, withChanges } from "../trading/size.ts";
import { venueOf } from "../trading/venue.ts";
import { holdingsSheet, proposalSheet } from "./briefs/account-sheets.ts";
import { type Conclusion, failedAt, type Veto } from "./conclusion.ts";
import { claimText } from "./grounding.ts";
import type { Offer } from "./hearing.ts";
import type { RunInputs } from "./inputs.ts";
import { type Ask, claimsOf } from "./step.ts";

export const uncheckedWarning = (condition: string): string => `Not checked, for want of data: ${condition}.`;

export const offerOf = ({ hearing, judgement }: Conclusion): Offer | undefined =>
  hearing.offers.find(({ setup }) => setup.strategy === judgement?.strategy);

const vetoed = (conclusion: Conclusion, by: Veto["by"], reasons: string[]): Conclusion => ({
  ...conclusion,
  veto: { by, reasons },
  why: `Vetoed${by === "risk-manager" ? " by the risk manager" : ""}. ${reasons.join(" ")}`.trim(),
});

export const vetoReasons = (findings: Finding[]): string[] =>
  findings.filter(({ outcome }) => outcome === "veto").map(({ code, message }) => `${code}: ${message}`);

function ruledOn(conclusion: Conclusion, { sizing, findings }: SizedBuy): Conclusion {
  const reasons = vetoReasons(findings);
  const sized = { ...conclusion, sizing, findings };
  return reasons.length > 0 ? vetoed(sized, "rulebook", reasons) : sized;
}

function review(ask: Ask, inputs: RunInputs, account: Account, conclusion: Conclusion, offer: Offer): Conclusion {
  const { candidate } = conclusion.hearing;
  const unchecked = offer.unchecked.map(uncheckedWarning);
  if (venueOf(account.broker).approval === "signature" && unchecked.length > 0)
    return vetoed(conclusion, "unchecked-research", unchecked);
  const given = { candidate, account, rules: inputs.rules };
  const buy = sizedBuy(given, offer, conclusion.judgement?.verdict === "ACCUMULATE");
  const sized = ruledOn(conclusion, buy);
  if (sized.veto) return sized;

  const riskManager = ask("risk-manager", {
    company: candidate.company,
    proposal: proposalSheet(inputs, candidate, buy.order),
    findings: [...buy.findings.map(({ message }) => message), ...unchecked],
    holdings: holdingsSheet(inputs, account, candidate),
  });
  const reviewed = { ...sized, riskManager };
  if (riskManager.status === "open") return reviewed;
  if (riskManager.status !== "answered") return failedAt(reviewed, riskManager);
  const reasons = claimsOf(riskManager).map(claimText);
  if (riskManager.reply.decision === "VETO") return vetoed(reviewed, "risk-manager", reasons);
  const changed = withChanges(given, buy, riskManager.reply);
  if (changed.order.quantity === "0") return vetoed({ ...reviewed, sizing: changed.sizing }, "risk-manager", reasons);
  const final = ruledOn(reviewed, changed);
  return final.veto ? final : { ...final, order: changed.order };
}

function rank({ judgement, hearing }: Conclusion): number[] {
  const technical = hearing.debate.calls.at(-1)?.technical;
  return [
    Number(judgement?.verdict === "BUY"),
    judgement?.confidence ?? 0,
    (technical?.direction ?? 0) * (technical?.strength ?? 0),
  ];
}

function bestFirst(a: Conclusion, b: Conclusion): number {
  const [first, second] = [rank(a), rank(b)];
  return second.map((value, index) => value - (first[index] ?? 0)).find(Boolean) ?? 0;
}

/** Takes the buys best first, each sized as if the earlier ones had filled, until `top` have passed. */
export function withBuys(ask: Ask, inputs: RunInputs, conclusions: Conclusion[]): Conclusion[] {
  const decided = new Map<Conclusion, Conclusion>();
  let { account } = inputs;
  let taken = 0;
  for (const conclusion of conclusions.filter(({ order, why }) => !order && !why).sort(bestFirst)) {
    const offer = offerOf(conclusion);
    if (!offer) continue;
    const next =
      taken < inputs.top
        ? review(ask, inputs, account, conclusion, offer)
        : {
            ...conclusion,
            why: `It ranks below the top ${inputs.top}. A higher --top allows more buys.`,
          };
    decided.set(conclusion, next);
    if (next.riskManager?.status === "open") break;
    if (!next.order) continue;
    const { pricing, close } = next.hearing.candidate;
    const cost = dec(next.order.quantity)
      .times(next.order.limit ?? pricing?.ask ?? pricing?.price ?? close)
      .times(pricing?.rate ?? 1);
    account = withBuy(account, next.order.symbol, next.order.quantity, cost.toString());
    taken++;
  }
  return conclusions.map((conclusion) => decided.get(conclusion) ?? conclusion);
}
