import type { Proposal } from "../../rulebook/finding.ts";
import { callText } from "../briefs/brief-text.ts";
import { figure } from "../briefs/dossier.ts";
import { offerOf, uncheckedWarning } from "../buys.ts";
import { type Conclusion, saleOf, sellable } from "../conclusion.ts";
import { claimText } from "../grounding.ts";
import type { Hearing } from "../hearing.ts";
import { deliberate } from "../machine.ts";
import { roleNamed } from "../roles/registry.ts";
import type { Run } from "../run.ts";
import { callOf, claimsOf, type Step } from "../step.ts";
import { DRIVER_LABELS } from "../verdict.ts";

/** An order that a run wants ticketed, with the words for its card. */
export interface WantedOrder {
  order: Proposal;
  rationale: string;
  dissent: string[];
  warnings: string[];
}

const ALERT_OPENING = "Injection attempt in the news";

/** Such a warning quotes untrusted text, so it is shown to the owner and to no model. */
export const isAlertWarning = (warning: string): boolean => warning.startsWith(ALERT_OPENING);

export const alertWarning = ({ source, quote }: Hearing["alerts"][number]): string =>
  `${ALERT_OPENING}${source ? ` (${source})` : ""}, not obeyed: "${quote}"`;

function dissentOf(macro: Step, { analysts, debate }: Hearing, side: Proposal["side"]): string[] {
  const last = debate.rounds.at(-1);
  return [macro, ...analysts, ...(last ? [last.technical, last.riskOfficer] : [])].flatMap((step) => {
    const call = callOf(step);
    const [claim] = claimsOf(step).filter(({ unverified }) => !unverified);
    if (call?.direction !== (side === "buy" ? -1 : 1)) return [];
    return `${roleNamed(step.task.role).title} (${callText(call)})${claim ? `: ${claim.text}` : "."}`;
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
    rationale: [`${judgement.verdict}, from ${DRIVER_LABELS[run.inputs.driver]}.`, ...memo].join(" "),
    dissent: dissentOf(macro, hearing, order.side),
    warnings: [
      ...rewrites.map(({ before, after, reason }) => `A guard turned ${before} into ${after}. ${reason}`),
      ...((order.side === "buy" && offerOf(conclusion)?.unchecked.map(uncheckedWarning)) || []),
      ...(isBlindToFear ? [uncheckedWarning("that VIX shows no panic")] : []),
      ...absent.map(({ task }) => `${roleNamed(task.role).title} failed, and was not heard.`),
      ...hearing.alerts.map(alertWarning),
    ],
  };
}

/** A fired exit is sold whatever the committee says, and whether or not it has spoken. */
export function exitOrders(run: Run): WantedOrder[] {
  const { account, exits } = run.inputs;
  return exits.map(({ symbol, strategy, why }) => ({
    order: saleOf(account, symbol, sellable(account, symbol), strategy),
    rationale: why,
    dissent: [],
    warnings: deliberate(run).conclusions.flatMap(({ hearing }) =>
      hearing.candidate.symbol === symbol ? hearing.alerts.map(alertWarning) : [],
    ),
  }));
}

export const committeeOrders = (run: Run): WantedOrder[] =>
  deliberate(run).conclusions.flatMap((conclusion) => wantedBy(run, conclusion));
