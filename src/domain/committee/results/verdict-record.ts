import type { Regime } from "../../market/regime.ts";
import type { Currency } from "../../money/currency.ts";
import { type DecimalText, priceOf } from "../../money/decimal.ts";
import type { Day } from "../../time.ts";
import type { Call } from "../briefs/dossier.ts";
import type { Conclusion, Veto } from "../conclusion.ts";
import type { Rewrite } from "../guards.ts";
import { stepsOf } from "../hearing.ts";
import { deliberate } from "../machine.ts";
import type { RoleName } from "../roles/registry.ts";
import type { Run } from "../run.ts";
import { callOf, type Step } from "../step.ts";
import type { Driver, Verdict } from "../verdict.ts";

export interface RoleCalls {
  role: RoleName;
  model: string | null;
  /** The same call, but for the two who debate. A role that abstained or failed is not listed. */
  first: Call;
  last: Call;
}

/** One symbol's verdict as the journal keeps it: all that the scorecard needs to judge each voice later. */
export interface VerdictRecord {
  runId: string;
  symbol: string;
  /** The bar that it was made on, and that bar's close as traded. */
  day: Day;
  price: DecimalText;
  currency: Currency;
  regime: Regime;
  driver: Driver;
  /** The CIO's. */
  model: string | null;
  promptHash: string | null;
  /** The CIO's verdict before the guards, and what they left. Null is no verdict, never HOLD. */
  proposed: Verdict | null;
  verdict: Verdict | null;
  confidence: number | null;
  strategy: string | null;
  rewrites: Rewrite[];
  calls: RoleCalls[];
  rounds: number;
  converged: boolean;
  veto: Veto | null;
  /** The side that a basket took, where the verdict was only advice on it. */
  planned?: "buy" | "sell";
  order: { side: "buy" | "sell"; quantity: DecimalText; limit: DecimalText | null; stop: DecimalText | null } | null;
}

function callsOf({ inputs }: Run, steps: Step[]): RoleCalls[] {
  return [...new Set(steps.map(({ task }) => task.role))].flatMap((role) => {
    const calls = steps.flatMap((step) => (step.task.role === role && callOf(step)) || []);
    const [first, last] = [calls[0], calls.at(-1)];
    return first && last ? { role, model: inputs.prompts?.[role].model ?? null, first, last } : [];
  });
}

function recordOf(
  run: Run,
  { hearing, proposed, judgement, rewrites, riskManager, veto, order }: Conclusion,
): VerdictRecord {
  const { id, driver, prompts, promptHash } = run.inputs;
  const { symbol, day, close, regime, company, planned } = hearing.candidate;
  return {
    runId: id,
    symbol,
    day,
    price: priceOf(close).toString(),
    currency: company.currency,
    regime,
    driver,
    model: prompts?.cio.model ?? null,
    promptHash,
    proposed: proposed?.verdict ?? null,
    verdict: judgement?.verdict ?? null,
    confidence: judgement?.confidence ?? null,
    strategy: judgement?.strategy ?? null,
    rewrites,
    calls: callsOf(run, [deliberate(run).macro, ...stepsOf(hearing), ...(riskManager ? [riskManager] : [])]),
    rounds: hearing.debate.calls.length,
    converged: hearing.debate.converged,
    veto,
    ...(planned ? { planned: planned > 0 ? ("buy" as const) : ("sell" as const) } : {}),
    order: order && { side: order.side, quantity: order.quantity, limit: order.limit, stop: order.stop },
  };
}

export const verdictsOf = (run: Run): VerdictRecord[] =>
  deliberate(run).conclusions.map((conclusion) => recordOf(run, conclusion));
