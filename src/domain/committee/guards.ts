import type { Regime } from "../market/regime.ts";
import { formatShare } from "../money/format.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { isBuy, type Judgement, type Verdict } from "./verdict.ts";

type GuardName = "role-failed" | "regime" | "overconfidence" | "flash-crash" | "aggressive";

/** One rewrite. A null verdict is no verdict: it is never HOLD. */
export interface Rewrite {
  guard: GuardName;
  before: Verdict | null;
  after: Verdict | null;
  reason: Text;
}

export interface Conditions {
  regime: Regime;
  /** Null where unknown, which does not trigger the defence. */
  vixPercentile: number | null;
  spike: number | null;
  isAggressive: boolean;
  /** The strategies whose conditions hold now, and whether each buys toward a target weight. */
  setups: { strategy: string; isTarget: boolean }[];
}

type Guard = (judgement: Judgement, conditions: Conditions) => { judgement: Judgement; reason: Text } | null;

const OVERCONFIDENT = 0.95;
const FEARFUL_VIX = 0.85;
const WILD_SPIKE = 2;

function turmoil({ vixPercentile, spike }: Conditions): Text | null {
  if (vixPercentile !== null && vixPercentile >= FEARFUL_VIX) {
    return phrase("guard.vix", { rank: formatShare(vixPercentile, 0) });
  }
  return spike !== null && spike >= WILD_SPIKE ? phrase("guard.range", { times: spike.toFixed(1) }) : null;
}

/** Nobody buys into a crash, or blind. A target asset's plan needs no regime, so it goes on when that is unknown. */
const regime: Guard = (judgement, { regime, setups }) => {
  const keepsToPlan = setups.some(({ strategy, isTarget }) => isTarget && strategy === judgement.strategy);
  const isBarred = regime === "crash" || (regime === "unknown" && !keepsToPlan);
  const reason = regime === "crash" ? phrase("guard.crash") : phrase("guard.noRegime");
  return isBuy(judgement.verdict) && isBarred ? { judgement: { ...judgement, verdict: "HOLD" }, reason } : null;
};

const overconfidence: Guard = (judgement) =>
  judgement.verdict === "BUY" && judgement.confidence >= OVERCONFIDENT
    ? {
        judgement: { ...judgement, verdict: "ACCUMULATE", confidence: 0.6 },
        reason: phrase("guard.overconfident", { share: formatShare(judgement.confidence, 0) }),
      }
    : null;

const flashCrash: Guard = (judgement, conditions) => {
  const reason = turmoil(conditions);
  const verdict = judgement.verdict === "BUY" ? "ACCUMULATE" : "HOLD";
  return reason && isBuy(judgement.verdict) ? { judgement: { ...judgement, verdict }, reason: reason } : null;
};

/** An uptrend and a calm market rule out the other guards, so this never undoes one of them. */
const aggressive: Guard = (judgement, conditions) => {
  const [setup] = conditions.setups;
  const applies = conditions.isAggressive && conditions.regime === "uptrend" && !turmoil(conditions);
  return applies && setup && judgement.verdict === "HOLD"
    ? {
        judgement: { ...judgement, verdict: "ACCUMULATE", strategy: setup.strategy },
        reason: phrase("guard.aggressive", { strategy: setup.strategy }),
      }
    : null;
};

const GUARDS: [GuardName, Guard][] = [
  ["regime", regime],
  ["overconfidence", overconfidence],
  ["flash-crash", flashCrash],
  ["aggressive", aggressive],
];

/** Runs the guards in order over the CIO's judgement. A failed role never gets this far: it leaves no judgement. */
export function applyGuards(
  proposed: Judgement,
  conditions: Conditions,
): { judgement: Judgement; rewrites: Rewrite[] } {
  const rewrites: Rewrite[] = [];
  let judgement = proposed;
  for (const [guard, judge] of GUARDS) {
    const change = judge(judgement, conditions);
    if (!change) continue;
    rewrites.push({ guard, before: judgement.verdict, after: change.judgement.verdict, reason: change.reason });
    judgement = change.judgement;
  }
  return { judgement, rewrites };
}
