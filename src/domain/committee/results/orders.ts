import { sellable } from "../../rulebook/account.ts";
import type { Proposal } from "../../rulebook/finding.ts";
import { proposalOf } from "../../rulebook/finding.ts";
import type { Text } from "../../words/phrase.ts";
import { isPhrase, phrase, sentences, termOf } from "../../words/phrase.ts";
import { callInWords } from "../briefs/brief-text.ts";
import { figure } from "../briefs/dossier.ts";
import type { InjectionAlert } from "../briefs/quarantine.ts";
import { offerOf, uncheckedWarning } from "../buys.ts";
import type { Conclusion } from "../conclusion.ts";
import { claimText } from "../grounding.ts";
import type { Hearing } from "../hearing.ts";
import { deliberate } from "../machine.ts";
import { titleOfRole } from "../roles/registry.ts";
import type { Run } from "../run.ts";
import { callOf, claimsOf, type Step } from "../step.ts";
import { driverLabel, VERDICT_DIRECTIONS } from "../verdict.ts";

/** An order that a run wants ticketed, with the words for its card. */
export interface WantedOrder {
  order: Proposal;
  rationale: Text;
  dissent: Text[];
  warnings: Text[];
}

/** Such a warning quotes untrusted text, so it is shown to the owner and to no model. One stored as plain text may too. */
export const mayQuoteNews = (warning: Text): boolean =>
  isPhrase(warning) ? warning.phrase.startsWith("injection.") : warning.includes('"');

export const alertWarning = ({ source, quote }: InjectionAlert): Text =>
  source ? phrase("injection.warningFrom", { source, quote }) : phrase("injection.warning", { quote });

function dissentOf(macro: Step, { analysts, debate }: Hearing, side: Proposal["side"]): Text[] {
  const last = debate.rounds.at(-1);
  return [macro, ...analysts, ...(last ? [last.technical, last.riskOfficer] : [])].flatMap((step) => {
    const call = callOf(step);
    const [claim] = claimsOf(step).filter(({ unverified }) => !unverified);
    if (call?.direction !== (side === "buy" ? -1 : 1)) return [];
    const voice = { role: titleOfRole(step.task.role), call: callInWords(call) };
    return claim ? phrase("run.dissentBecause", { ...voice, claim: claim.text }) : phrase("run.dissent", voice);
  });
}

function wantedBy(run: Run, conclusion: Conclusion): WantedOrder | [] {
  const { hearing, judgement, rewrites, order } = conclusion;
  if (!order || !judgement) return [];
  const { macro } = deliberate(run);
  const memo = claimsOf(hearing.cio).map(claimText);
  const absent = [macro, ...hearing.analysts].filter(({ status }) => status === "failed");
  const isBlindToFear = order.side === "buy" && figure(run.inputs.market, "vix.percentile") === null;
  return {
    order,
    rationale: sentences(
      phrase("run.verdictFrom", { verdict: termOf(judgement.verdict), analysts: driverLabel(run.inputs.driver) }),
      ...memo,
    ),
    dissent: dissentOf(macro, hearing, order.side),
    warnings: [
      ...rewrites.map(({ before, after, reason }) =>
        phrase("run.guardTurned", { before: termOf(before ?? ""), after: termOf(after ?? ""), reason }),
      ),
      ...((order.side === "buy" && offerOf(conclusion)?.unchecked.map(uncheckedWarning)) || []),
      ...(isBlindToFear ? [uncheckedWarning(phrase("run.noPanic"))] : []),
      ...absent.map(({ task }) => phrase("run.notHeard", { role: titleOfRole(task.role) })),
      ...hearing.alerts.map(alertWarning),
    ],
  };
}

/** A fired exit is sold whatever the committee says, and whether or not it has spoken. */
export function exitOrders(run: Run): WantedOrder[] {
  const { account, exits } = run.inputs;
  return exits.map(({ symbol, strategy, why, quantity }) => ({
    order: proposalOf(account, {
      symbol,
      side: "sell",
      quantity: quantity ?? sellable(account, symbol).toString(),
      strategy,
    }),
    rationale: why,
    dissent: [],
    warnings: deliberate(run).conclusions.flatMap(({ hearing }) =>
      hearing.candidate.symbol === symbol ? hearing.alerts.map(alertWarning) : [],
    ),
  }));
}

export const committeeOrders = (run: Run): WantedOrder[] =>
  deliberate(run).conclusions.flatMap((conclusion) => wantedBy(run, conclusion));

/** The committee's view of each order of a due basket that it heard. A role that failed leaves no view. */
export const basketAdvice = (run: Run): Text[] =>
  deliberate(run).conclusions.flatMap(({ hearing, judgement, rewrites }) => {
    const { symbol, planned } = hearing.candidate;
    if (!planned) return [];
    const [reason] = claimsOf(hearing.cio).map(claimText);
    if (!judgement) return phrase("advice.none", { symbol });
    const agrees = VERDICT_DIRECTIONS[judgement.verdict] === Math.sign(planned);
    const view = { symbol, verdict: termOf(judgement.verdict), reason: rewrites.at(-1)?.reason ?? reason ?? "" };
    return phrase(agrees ? "advice.agrees" : "advice.differs", view);
  });
