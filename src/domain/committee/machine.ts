import { oneLine } from "../words/hidden-text.ts";
import type { Text } from "../words/phrase.ts";
import { isPhrase } from "../words/phrase.ts";
import { together } from "./briefs/dossier.ts";
import { withBuys } from "./buys.ts";
import { type Conclusion, conclude } from "./conclusion.ts";
import { hear, stepsOf } from "./hearing.ts";
import { type MarketNews, marketNewsOf } from "./market-news.ts";
import { type Run, resultOf, type TaskEvent } from "./run.ts";
import type { Usage } from "./spending/cost.ts";
import { askerOf, type Step } from "./step.ts";
import { checkReply, type Task } from "./task.ts";

/** What came of asking. The run, not whoever asked, judges whether a reply is valid. */
export type Attempt = (
  | { reply: unknown; phrased?: unknown }
  | { unreadable: string }
  | { failure: Text }
  | { abstention: Text }
) & {
  usage?: Usage;
};

export interface Deliberation {
  marketNews: MarketNews | null;
  macro: Step<"macro">;
  conclusions: Conclusion[];
  /** Every task that has come up so far. */
  steps: Step[];
}

const known = new WeakMap<Run, Deliberation>();

/** The one orchestration: where a run stands, from its inputs and events alone. */
export function deliberate(run: Run): Deliberation {
  const cached = known.get(run);
  if (cached) return cached;
  const { inputs } = run;
  const ask = askerOf(run.events);
  const marketNews = marketNewsOf(ask, inputs);
  const macro = ask("macro", { market: together(inputs.market, marketNews?.sheet) });
  // The macro analyst waits for the market's news.
  const backdrop =
    marketNews?.step.status === "open" ? [marketNews.step] : [...(marketNews ? [marketNews.step] : []), macro];
  const hearings = inputs.candidates.map((candidate) => hear(ask, inputs, macro, candidate));
  const heard = hearings.length > 0 ? [...backdrop, ...hearings.flatMap(stepsOf)] : [];
  const ruled = hearings.map((hearing) => conclude(inputs, hearing));
  // Buys compete for the same cash, so none is sized until every verdict is in.
  const conclusions = heard.some(({ status }) => status === "open") ? ruled : withBuys(ask, inputs, ruled);
  const deliberation = {
    marketNews,
    macro,
    conclusions,
    steps: [...heard, ...conclusions.flatMap(({ riskManager }) => riskManager ?? [])],
  };
  known.set(run, deliberation);
  return deliberation;
}

/** The briefs that can be answered now. With none left, the run is ready to finish. */
export function openTasks(run: Run): Task[] {
  // Each step's task was made for one role.
  return resultOf(run)
    ? []
    : deliberate(run).steps.flatMap(({ status, task }) => (status === "open" ? (task as Task) : []));
}

/** The event that an attempt at an open task adds to its run. */
export function answer(task: Task, { usage, ...attempt }: Attempt): TaskEvent {
  const about = { task: task.id, ...(usage && { usage }) };
  if ("failure" in attempt)
    return {
      type: "failure",
      ...about,
      reason: isPhrase(attempt.failure) ? attempt.failure : oneLine(attempt.failure).slice(0, 500),
    };
  if ("abstention" in attempt) return { type: "abstention", ...about, reason: attempt.abstention };
  const checked = "reply" in attempt ? checkReply(task, attempt.reply) : { problems: [attempt.unreadable] };
  return "reply" in checked
    ? { type: "answer", ...about, ...checked, ...("phrased" in attempt && { phrased: attempt.phrased }) }
    : { type: "invalid", ...about, ...checked };
}
