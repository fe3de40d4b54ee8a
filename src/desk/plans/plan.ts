import * as z from "zod";
import type { Currency } from "../../domain/money/currency.ts";
import { toCents } from "../../domain/money/currency.ts";
import { sum } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Plan } from "../../domain/strategy/plan.ts";
import { bandOf } from "../../domain/strategy/plan.ts";
import type { Day } from "../../domain/time.ts";
import type { DueFor } from "../../domain/trading/rebalance.ts";
import { weightNow } from "../../domain/trading/rebalance.ts";
import type { Text } from "../../domain/words/phrase.ts";
import type { AccountView } from "../account/read-account.ts";
import { lookAtAccount } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { accountForPlan } from "./rebalance.ts";
import { dueOf, standingOf, underWay } from "./standing.ts";

const output = z.looseObject({
  strategy: z.string().nullable(),
  share: z.number().nullable(),
  due: z.boolean().nullable(),
  weights: z.array(z.object({ symbol: z.string(), target: z.number().nullable(), now: z.number().nullable() })),
});

export interface PlanStatus {
  strategy: string | null;
  about: string | null;
  /** Its part of equity. Its weights are within that part. */
  share: number | null;
  rebalance: Plan["rebalance"] | null;
  band: number | null;
  /** The close whose signals set the weights. */
  weightsFrom: Day | null;
  /** Null when it cannot be worked out, and the warnings say why. */
  due: boolean | null;
  dueFor: DueFor | null;
  weights: { symbol: string; target: number | null; now: number | null }[];
  /** Its holdings' worth, in the base currency. */
  value: Maybe;
  currency: Currency;
  warnings: Text[];
}

export async function planStatusOf(desk: Desk, view: AccountView): Promise<PlanStatus> {
  const {
    plan,
    account: { currency },
  } = view;
  const blank = {
    strategy: null,
    about: null,
    share: null,
    rebalance: null,
    band: null,
    weightsFrom: null,
    due: false,
    dueFor: null,
    weights: [],
    value: null,
    currency,
  };
  if (!plan) return { ...blank, warnings: view.rules.problem ? [view.rules.problem] : [] };
  const { name, strategy, share, settles } = plan;
  const about = {
    ...blank,
    strategy: name,
    about: strategy?.about ?? null,
    share: Number(share),
    rebalance: strategy?.plan?.rebalance ?? null,
    band: strategy && bandOf(strategy),
    weightsFrom: settles.day || null,
  };
  const standing = await standingOf(desk, view);
  if ("problems" in standing) {
    const weights = plan.rules.targets.map(({ symbol }) => ({
      symbol,
      target: plan.weights?.[symbol] ?? null,
      now: null,
    }));
    return { ...about, due: null, weights, warnings: standing.problems };
  }
  const { allocation, clashes } = standing;
  const pending = underWay(view);
  const due = pending.length > 0 ? null : dueOf(view, standing);
  return {
    ...about,
    due: due !== null,
    dueFor: due?.why ?? null,
    weights: allocation.sleeves.map((sleeve) => ({
      symbol: sleeve.symbol,
      target: sleeve.weight,
      now: weightNow(allocation, sleeve),
    })),
    value: toCents(sum(allocation.sleeves.map(({ value }) => value)), currency).toString(),
    warnings: [...pending, ...clashes, ...plan.notes],
  };
}

export const plan = operation(
  {
    name: "plan",
    about:
      "The desk's plan: its share of equity, each symbol's target weight beside its weight now, and whether a rebalance is due.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({}),
    output,
  },
  async (desk) => planStatusOf(desk, await accountForPlan(desk, lookAtAccount)),
);
