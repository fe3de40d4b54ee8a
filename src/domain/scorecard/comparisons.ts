import type { RoleCalls } from "../committee/results/verdict-record.ts";
import { VERDICT_DIRECTIONS } from "../committee/verdict.ts";
import { groupsOf } from "../groups.ts";
import { mean, orNull } from "../market/statistics.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import type { Direction } from "./outcomes.ts";
import { findingOf, type Interval, meanInterval, type SampleSize, type Showing, sampleSize } from "./overlap.ts";
import { authorOf, type Matured, type PastVerdict } from "./record.ts";

/** Two ways of deciding, on the very same cases. */
export interface Comparison extends SampleSize {
  kind: "model" | "debate" | "vote";
  name: Text;
  rival: Text;
  /** In how many cases they called different ways. */
  differed: number;
  hitRate: number | null;
  rivalHitRate: number | null;
  /** How much further above its base rate the first came than its rival, with a 95% interval. */
  edge: number;
  interval: Interval | null;
  finding: Showing;
}

/** Null is no call, which neither gains nor loses. */
type Pair = [ours: Direction | null, rival: Direction | null];

function compare(
  label: Pick<Comparison, "kind" | "name" | "rival">,
  verdicts: Matured[],
  window: number,
  pairOf: (verdict: PastVerdict) => Pair | null,
): Comparison[] {
  const cases = verdicts.flatMap((item) => {
    const pair = pairOf(item.verdict);
    return pair ? { ...item, pair } : [];
  });
  if (cases.length === 0) return [];
  const lift = ({ isHit, base }: Matured, call: Direction | null): number =>
    call === null ? 0 : Number(isHit(call)) - base[call];
  const hitRate = (side: 0 | 1): number | null =>
    orNull(mean(cases.flatMap(({ pair, isHit }) => (pair[side] === null ? [] : Number(isHit(pair[side]))))));
  const edges = cases.map((item) => lift(item, item.pair[0]) - lift(item, item.pair[1]));
  const size = sampleSize(cases, window);
  const interval = meanInterval(edges, size);
  const differed = cases.filter(({ pair }) => pair[0] !== pair[1]).length;
  return [
    {
      ...label,
      ...size,
      differed,
      hitRate: hitRate(0),
      rivalHitRate: hitRate(1),
      edge: mean(edges),
      interval,
      finding: findingOf(interval),
    },
  ];
}

function voteOf(calls: RoleCalls[], round: "first" | "last"): Direction {
  const total = calls.reduce((votes, call) => votes + call[round].direction, 0);
  return total > 0 ? 1 : total < 0 ? -1 : 0;
}

function debatePair({ calls, rounds }: PastVerdict): Pair | null {
  const debaters = calls.filter(({ role }) => role === "technical" || role === "risk-officer");
  return rounds > 1 ? [voteOf(debaters, "last") || null, voteOf(debaters, "first") || null] : null;
}

function votePair({ calls, proposed }: PastVerdict): Pair | null {
  const analysts = calls.filter(({ role }) => role !== "cio" && role !== "risk-manager");
  return proposed && [VERDICT_DIRECTIONS[proposed], voteOf(analysts, "first")];
}

const baselinePair = ({ proposed, baseline }: PastVerdict): Pair | null =>
  proposed && baseline && [VERDICT_DIRECTIONS[proposed], VERDICT_DIRECTIONS[baseline]];

export const comparisonsOf = (verdicts: Matured[], window: number): Comparison[] => [
  ...groupsOf(verdicts, ({ verdict }) => authorOf(verdict)).flatMap(([name, authored]) =>
    compare({ kind: "model", name, rival: phrase("scorecard.rulesDriver") }, authored, window, baselinePair),
  ),
  ...compare(
    { kind: "debate", name: phrase("scorecard.lastRound"), rival: phrase("scorecard.firstRound") },
    verdicts,
    window,
    debatePair,
  ),
  ...compare(
    { kind: "vote", name: phrase("scorecard.cio"), rival: phrase("scorecard.vote") },
    verdicts,
    window,
    votePair,
  ),
];
