import { VERDICTS, type Verdict } from "../committee/verdict.ts";
import { groupsOf } from "../groups.ts";
import { formatShare } from "../money/format.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { authorOf, type PastVerdict } from "./record.ts";

/** What one model proposed under one version of the prompts, before any guard. */
export interface Mix {
  model: string;
  promptHash: string | null;
  verdicts: number;
  shares: Record<Verdict, number>;
  /** The verdict that has crowded out the others, if one has. */
  collapsedTo: Verdict | null;
}

const ENOUGH_VERDICTS = 20;
const COLLAPSED_SHARE = 0.85;
/** Holding is the right answer on most days, so it counts as a collapse only well past the formulas' share. */
const PAST_BASELINE = 0.25;

const shareOf = (all: (Verdict | null)[], verdict: Verdict): number =>
  all.filter((given) => given === verdict).length / Math.max(all.length, 1);

/** One changed phrase can turn every verdict into HOLD. This shows it at once, with no wait for a window to end. */
export function mixesOf(verdicts: PastVerdict[]): Mix[] {
  const byModels = verdicts.filter(({ driver, proposed }) => driver !== "rules" && proposed !== null);
  return groupsOf(byModels, (verdict) => `${authorOf(verdict)} ${verdict.promptHash}`).flatMap(([, group]) => {
    const [first] = group;
    if (!first) return [];
    const proposed = group.map((verdict) => verdict.proposed);
    const baselines = group.flatMap(({ baseline }) => baseline ?? []);
    const crowds = (verdict: Verdict): boolean =>
      shareOf(proposed, verdict) >= Math.max(COLLAPSED_SHARE, shareOf(baselines, verdict) + PAST_BASELINE);
    return {
      model: authorOf(first),
      promptHash: first.promptHash,
      verdicts: group.length,
      shares: Object.fromEntries(VERDICTS.map((verdict) => [verdict, shareOf(proposed, verdict)])) as Mix["shares"],
      collapsedTo: (group.length >= ENOUGH_VERDICTS && VERDICTS.find(crowds)) || null,
    };
  });
}

export const collapseWarnings = (mixes: Mix[]): Text[] =>
  mixes.flatMap(({ model, promptHash, verdicts, shares, collapsedTo }) =>
    collapsedTo
      ? phrase("scorecard.collapsed", {
          model,
          verdict: collapsedTo,
          share: formatShare(shares[collapsedTo], 0),
          verdicts,
          promptHash,
        })
      : [],
  );
