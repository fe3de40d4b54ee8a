import { Decimal, floorTo } from "../money/decimal.ts";
import type { Account } from "../rulebook/account.ts";
import { sellable } from "../rulebook/account.ts";
import type { Finding, Proposal } from "../rulebook/finding.ts";
import { proposalOf } from "../rulebook/finding.ts";
import type { Text } from "../words/phrase.ts";
import { isPhrase, phrase, sentences } from "../words/phrase.ts";
import { figure } from "./briefs/dossier.ts";
import { applyGuards, type Rewrite } from "./guards.ts";
import { type Hearing, stepsOf } from "./hearing.ts";
import type { RunInputs } from "./inputs.ts";
import { titleOfRole } from "./roles/registry.ts";
import { replyOf, type Step } from "./step.ts";
import { isBuy, type Judgement, type Verdict } from "./verdict.ts";

export interface Veto {
  by: "rulebook" | "risk-manager" | "unchecked-research";
  reasons: Text[];
}

/** What came of one hearing. */
export interface Conclusion {
  hearing: Hearing;
  /** The CIO's own, and what the guards left of it. Null when a role failed, or has yet to answer. */
  proposed: Judgement | null;
  judgement: Judgement | null;
  rewrites: Rewrite[];
  riskManager: Step<"risk-manager"> | null;
  sizing: Text[];
  findings: Finding[];
  veto: Veto | null;
  /** What goes to a ticket, or else why the desk stands aside. */
  order: Proposal | null;
  why: Text | null;
}

/** Guard 1: no verdict, and no order from it. */
export function failedAt(conclusion: Conclusion, step: Step & { reason: Text }): Conclusion {
  const reason = phrase("run.roleFailed", { role: titleOfRole(step.task.role), reason: step.reason });
  const rewrite: Rewrite = { guard: "role-failed", before: conclusion.judgement?.verdict ?? null, after: null, reason };
  return { ...conclusion, judgement: null, rewrites: [...conclusion.rewrites, rewrite], order: null, why: reason };
}

function selling(conclusion: Conclusion, account: Account, verdict: Verdict): Conclusion {
  const { symbol, step } = conclusion.hearing.candidate;
  const held = sellable(account, symbol);
  if (held.isZero()) return { ...conclusion, why: phrase("run.nothingToSell") };
  const quantity = verdict === "SELL" ? held : Decimal.min(held, Decimal.max(step, floorTo(held.dividedBy(3), step)));
  const shares = { held: held.toString(), quantity: quantity.toString() };
  const sizing = [verdict === "SELL" ? phrase("size.sellAll", shares) : phrase("size.trim", shares)];
  return { ...conclusion, sizing, order: proposalOf(account, { symbol, side: "sell", quantity: shares.quantity }) };
}

/** The guards over the CIO's verdict, and a sell if it comes to that. A buy waits for its turn in the ranking. */
export function conclude(inputs: RunInputs, hearing: Hearing): Conclusion {
  const { candidate, offers, analysts } = hearing;
  const open: Conclusion = {
    hearing,
    proposed: null,
    judgement: null,
    rewrites: [],
    riskManager: null,
    sizing: [],
    findings: [],
    veto: null,
    order: null,
    why: null,
  };
  const failure = stepsOf(hearing).find((step) => step.status === "failed" && !analysts.includes(step));
  if (failure?.status === "failed") return failedAt(open, failure);
  const reply = replyOf(hearing.cio);
  if (!reply) return open;

  const setups = offers.map(({ setup }) => ({ strategy: setup.strategy, isTarget: setup.size === "target" }));
  const cited = setups.find(({ strategy }) => strategy === reply.strategy)?.strategy ?? null;
  const proposed = { verdict: reply.verdict, confidence: reply.confidence, strategy: cited };
  const { judgement, rewrites } = applyGuards(proposed, {
    regime: candidate.regime,
    vixPercentile: figure(inputs.market, "vix.percentile"),
    spike: figure(candidate.price, "spike"),
    isAggressive: inputs.rules.riskProfile === "aggressive",
    setups,
  });
  const ruled = { ...open, proposed, judgement, rewrites };
  const exit = inputs.exits.find(({ symbol }) => symbol === candidate.symbol);
  const lacking = sentences(...hearing.lacking) || phrase("screen.noStrategy");
  if (exit) return { ...ruled, why: phrase("run.soldAnyway", { why: exit.why }) };
  if (candidate.planned !== undefined) return { ...ruled, why: phrase("run.advisory") };
  if (judgement.verdict === "HOLD") {
    // Of a holding, its thesis says more than that it is held.
    const unbought = hearing.lacking.filter(
      (why) => !(candidate.thesis && isPhrase(why) && why.phrase === "screen.held"),
    );
    const reasons = offers.length > 0 ? [phrase("run.choseNot")] : unbought;
    return {
      ...ruled,
      why: sentences(candidate.thesis?.summary, rewrites.at(-1)?.reason ?? sentences(...reasons)) || lacking,
    };
  }
  if (!isBuy(judgement.verdict)) return selling(ruled, inputs.account, judgement.verdict);
  return judgement.strategy
    ? ruled
    : {
        ...ruled,
        why: sentences(phrase("run.citesNone"), offers.length === 0 && lacking),
      };
}
