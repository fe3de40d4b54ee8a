import { Decimal, dec, floorTo, sum } from "../money/decimal.ts";
import type { Account } from "../rulebook/account.ts";
import type { Finding, Proposal } from "../rulebook/finding.ts";
import { figure } from "./briefs/dossier.ts";
import { applyGuards, type Rewrite } from "./guards.ts";
import { type Hearing, stepsOf } from "./hearing.ts";
import type { RunInputs } from "./inputs.ts";
import { roleNamed } from "./roles/registry.ts";
import { replyOf, type Step } from "./step.ts";
import { isBuy, type Judgement, type Verdict } from "./verdict.ts";

export interface Veto {
  by: "rulebook" | "risk-manager" | "unchecked-research";
  reasons: string[];
}

/** What came of one hearing. */
export interface Conclusion {
  hearing: Hearing;
  /** The CIO's own, and what the guards left of it. Null when a role failed, or has yet to answer. */
  proposed: Judgement | null;
  judgement: Judgement | null;
  rewrites: Rewrite[];
  riskManager: Step<"risk-manager"> | null;
  sizing: string[];
  findings: Finding[];
  veto: Veto | null;
  /** What goes to a ticket, or else why the desk stands aside. */
  order: Proposal | null;
  why: string | null;
}

/** Guard 1: no verdict, and no order from it. */
export function failedAt(conclusion: Conclusion, step: Step & { reason: string }): Conclusion {
  const reason = `${roleNamed(step.task.role).title} failed. ${step.reason}`;
  const rewrite: Rewrite = { guard: "role-failed", before: conclusion.judgement?.verdict ?? null, after: null, reason };
  return { ...conclusion, judgement: null, rewrites: [...conclusion.rewrites, rewrite], order: null, why: reason };
}

/** What is held and not already being sold. */
export function sellable({ holdings, working }: Account, symbol: string): Decimal {
  const selling = working.filter((order) => order.symbol === symbol && order.side === "sell" && !order.protective);
  const held = holdings.find((holding) => holding.symbol === symbol)?.quantity ?? 0;
  return Decimal.max(0, dec(held).minus(sum(selling.map(({ quantity }) => quantity))));
}

export function saleOf(account: Account, symbol: string, quantity: Decimal, strategy: string | null): Proposal {
  const text = quantity.toString();
  return {
    symbol,
    side: "sell",
    quantity: text,
    limit: null,
    stop: null,
    step: text,
    strategy,
    byOwner: false,
    ladder: null,
    rung: 0,
    accountId: account.id,
  };
}

function selling(conclusion: Conclusion, account: Account, verdict: Verdict): Conclusion {
  const { symbol, step } = conclusion.hearing.candidate;
  const held = sellable(account, symbol);
  if (held.isZero()) return { ...conclusion, why: "There is nothing to sell." };
  const quantity = verdict === "SELL" ? held : Decimal.min(held, Decimal.max(step, floorTo(held.dividedBy(3), step)));
  const sizing = [verdict === "SELL" ? `SELL takes all ${held}.` : `TRIM takes a third of ${held}: ${quantity}.`];
  return { ...conclusion, sizing, order: saleOf(account, symbol, quantity, null) };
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
  const lacking = hearing.lacking.join(" ") || "There is no strategy for it.";
  if (exit) return { ...ruled, why: `It is being sold whatever the verdict. ${exit.why}` };
  if (judgement.verdict === "HOLD")
    return { ...ruled, why: rewrites.at(-1)?.reason ?? (offers.length > 0 ? "The CIO chose not to buy." : lacking) };
  if (!isBuy(judgement.verdict)) return selling(ruled, inputs.account, judgement.verdict);
  return judgement.strategy
    ? ruled
    : {
        ...ruled,
        why: `The verdict cites no strategy whose conditions hold. ${offers.length > 0 ? "" : lacking}`.trim(),
      };
}
