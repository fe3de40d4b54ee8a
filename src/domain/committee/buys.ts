import { dec } from "../money/decimal.ts";
import { type Account, withBuy } from "../rulebook/account.ts";
import type { Finding } from "../rulebook/finding.ts";
import { type SizedBuy, sizeBuy } from "../trading/size.ts";
import { venueOf } from "../trading/venue.ts";
import type { Text } from "../words/phrase.ts";
import { phrase, sentences, spoken } from "../words/phrase.ts";
import { holdingsSheet, proposalSheet } from "./briefs/account-sheets.ts";
import { withChanges } from "./changes.ts";
import { type Conclusion, failedAt, type Veto } from "./conclusion.ts";
import { claimText } from "./grounding.ts";
import type { Offer } from "./hearing.ts";
import type { RunInputs } from "./inputs.ts";
import { type Ask, claimsOf } from "./step.ts";

export const uncheckedWarning = (condition: Text): Text => phrase("run.unchecked", { condition });

export const offerOf = ({ hearing, judgement }: Conclusion): Offer | undefined =>
  hearing.offers.find(({ setup }) => setup.strategy === judgement?.strategy);

const vetoed = (conclusion: Conclusion, by: Veto["by"], reasons: Text[]): Conclusion => ({
  ...conclusion,
  veto: { by, reasons },
  why: sentences(phrase(by === "risk-manager" ? "run.vetoedByManager" : "run.vetoed"), ...reasons),
});

export const vetoReasons = (findings: Finding[]): Text[] =>
  findings
    .filter(({ outcome }) => outcome === "veto")
    .map(({ code, message }) => phrase("common.labelled", { label: code, text: message }));

function ruledOn(conclusion: Conclusion, { steps, findings }: SizedBuy): Conclusion {
  const reasons = vetoReasons(findings);
  const sized = { ...conclusion, sizing: steps(), findings };
  return reasons.length > 0 ? vetoed(sized, "rulebook", reasons) : sized;
}

function review(ask: Ask, inputs: RunInputs, account: Account, conclusion: Conclusion, offer: Offer): Conclusion {
  const { candidate } = conclusion.hearing;
  const unchecked = offer.unchecked.map(uncheckedWarning);
  if (venueOf(account.broker).approval === "signature" && unchecked.length > 0)
    return vetoed(conclusion, "unchecked-research", unchecked);
  const given = {
    symbol: candidate.symbol,
    step: candidate.step,
    quote: candidate.pricing,
    account,
    rules: inputs.rules,
  };
  const { setup, next } = offer;
  const buy = sizeBuy(
    given,
    { strategy: setup.strategy, rule: setup, next },
    { half: conclusion.judgement?.verdict === "ACCUMULATE" },
  );
  const sized = ruledOn(conclusion, buy);
  if (sized.veto) return sized;

  const riskManager = ask("risk-manager", {
    company: candidate.company,
    proposal: proposalSheet(inputs, candidate, buy.order),
    findings: spoken([...buy.findings.map(({ message }) => message), ...unchecked]),
    holdings: holdingsSheet(inputs, account, candidate),
  });
  const reviewed = { ...sized, riskManager };
  if (riskManager.status === "open") return reviewed;
  if (riskManager.status !== "answered") return failedAt(reviewed, riskManager);
  const reasons = claimsOf(riskManager).map(claimText);
  if (riskManager.reply.decision === "VETO") return vetoed(reviewed, "risk-manager", reasons);
  const changed = withChanges(given, buy, riskManager.reply);
  if (changed.order.quantity === "0") return vetoed({ ...reviewed, sizing: changed.steps() }, "risk-manager", reasons);
  const final = ruledOn(reviewed, changed);
  return final.veto ? final : { ...final, order: changed.order };
}

function conviction({ judgement, hearing }: Conclusion): number[] {
  const technical = hearing.debate.calls.at(-1)?.technical;
  return [
    Number(judgement?.verdict === "BUY"),
    judgement?.confidence ?? 0,
    (technical?.direction ?? 0) * (technical?.strength ?? 0),
  ];
}

function bestFirst(a: Conclusion, b: Conclusion): number {
  const [first, second] = [conviction(a), conviction(b)];
  return second.map((value, index) => value - (first[index] ?? 0)).find(Boolean) ?? 0;
}

/** Takes the buys best first, and among equals as the core ranked them, each sized as if the earlier ones had filled, until `top` have passed. */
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
            why: phrase("run.belowTop", { top: inputs.top }),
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
