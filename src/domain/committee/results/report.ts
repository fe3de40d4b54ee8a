import type { Fact } from "../../market/fact.ts";
import type { SourceUse } from "../../market/provenance.ts";
import type { Regime } from "../../market/regime.ts";
import type { Basket } from "../../orders/basket.ts";
import type { Ticket } from "../../orders/ticket.ts";
import type { Review } from "../../thesis/thesis.ts";
import type { Day, Instant } from "../../time.ts";
import type { Exit } from "../../trading/screen.ts";
import type { Text } from "../../words/phrase.ts";
import { phrase } from "../../words/phrase.ts";
import { type Call, factsIn } from "../briefs/dossier.ts";
import type { InjectionAlert } from "../briefs/quarantine.ts";
import type { Conclusion } from "../conclusion.ts";
import type { Claim } from "../grounding.ts";
import { stepsOf } from "../hearing.ts";
import type { Candidate, PassedOver } from "../inputs.ts";
import { deliberate } from "../machine.ts";
import { ROLE_NAMES, type RoleName, titleOfRole } from "../roles/registry.ts";
import type { RunResult } from "../run.ts";
import { type Run, type RunStatus, resultOf, statusOf, usagesOf } from "../run.ts";
import { totalUsage, type Usage } from "../spending/cost.ts";
import { callOf, claimsOf, replyOf, type Step } from "../step.ts";
import { type Driver, driverLabel, type Verdict } from "../verdict.ts";

export interface StepReport {
  task: string;
  role: RoleName;
  title: Text;
  round: number;
  status: Step["status"];
  /** Why it abstained or failed. */
  reason: Text | null;
  call: Call | null;
  claims: Claim[];
  /** In its role's own shape, with citations not filled in. */
  reply: unknown;
}

export const ACTIONS = ["buy", "sell", "exit", "basket", "vetoed", "none", "failed"] as const;

export interface CandidateReport
  extends Pick<Candidate, "symbol" | "company" | "day" | "close" | "odds" | "shapes">,
    Pick<Conclusion, "proposed" | "rewrites" | "sizing" | "findings" | "veto" | "order"> {
  regime: Regime;
  /** What comes of it. A fired exit is sold whatever the verdict, and a buy may be vetoed. */
  action: (typeof ACTIONS)[number];
  verdict: Verdict | null;
  confidence: number | null;
  strategy: string | null;
  /** Why the desk stands aside, when it does. */
  why: Text | null;
  /** The strategies whose price conditions held at the screen. */
  setups: { strategy: string; why: Text }[];
  steps: StepReport[];
  rounds: number;
  converged: boolean;
  /** The technical analyst's levels, as the prices that it cited. */
  levels: Record<"support" | "resistance" | "entry" | "stop", number | null>;
  /** Of a holding: why it is held, beside today's facts. */
  thesis: Review | null;
  /** Every fact that a claim here can cite. */
  facts: Fact[];
  /** These quote untrusted text. Show them to the owner, and to no model. */
  alerts: InjectionAlert[];
}

/** A run at any stage, as plain JSON for people and programs. */
export interface RunReport {
  runId: string;
  status: RunStatus;
  /** Why it stopped short. */
  stopped: Text | null;
  /** The desk's date and time. */
  day: Day;
  at: Instant;
  startedAt: Instant;
  endedAt: Instant | null;
  driver: Driver;
  /** Who answered, in words. */
  analysts: Text;
  promptHash: string | null;
  maxRounds: number;
  /** How many lines of events it covers. */
  events: number;
  macro: StepReport & { facts: Fact[] };
  /** Its alerts quote untrusted text, as a candidate's do. */
  marketNews: (StepReport & { alerts: InjectionAlert[] }) | null;
  candidates: CandidateReport[];
  exits: Exit[];
  passedOver: PassedOver[];
  tickets: Ticket[];
  basket: Basket | null;
  unticketed: RunResult["unticketed"];
  /** Where its prices came from. */
  sources: SourceUse[];
  warnings: Text[];
  cost: Usage & { roles: (Usage & { role: RoleName; model: string | null; calls: number })[] };
}

const stepReport = (step: Step): StepReport => ({
  task: step.task.id,
  role: step.task.role,
  title: titleOfRole(step.task.role),
  round: step.task.round,
  status: step.status,
  reason: "reason" in step ? step.reason : null,
  call: callOf(step),
  claims: claimsOf(step),
  reply: replyOf(step),
});

function actionOf(run: Run, { hearing, judgement, veto, order }: Conclusion): CandidateReport["action"] {
  const isIts = ({ symbol }: { symbol: string }): boolean => symbol === hearing.candidate.symbol;
  if (resultOf(run)?.unticketed.some(isIts)) return "none";
  if (run.inputs.exits.some(isIts)) return "exit";
  if (resultOf(run)?.tickets.some((ticket) => ticket.basket && isIts(ticket))) return "basket";
  return order?.side ?? (veto ? "vetoed" : judgement ? "none" : "failed");
}

function candidateReport(run: Run, conclusion: Conclusion): CandidateReport {
  const { hearing, proposed, judgement, rewrites, riskManager, sizing, findings, veto, order } = conclusion;
  const { symbol, company, day, close, odds, shapes, regime, price, openings } = hearing.candidate;
  const steps = [...stepsOf(hearing), ...(riskManager ? [riskManager] : [])];
  const technical = replyOf(hearing.debate.rounds.at(-1)?.technical);
  const level = (cited: string | null | undefined): number | null => {
    const fact = price.facts.find(({ id, unit }) => unit === "price" && id === cited?.replace(/[{}]/g, ""));
    return fact ? Number(fact.value) : null;
  };
  return {
    symbol,
    regime,
    action: actionOf(run, conclusion),
    verdict: judgement?.verdict ?? null,
    confidence: judgement?.confidence ?? null,
    strategy: judgement?.strategy ?? null,
    why: resultOf(run)?.unticketed.find((item) => item.symbol === symbol)?.why ?? conclusion.why,
    company,
    day,
    close,
    odds,
    shapes,
    proposed,
    rewrites,
    sizing,
    findings,
    veto,
    order,
    setups: openings.map(({ setup: { strategy, why } }) => ({ strategy, why })),
    steps: steps.map(stepReport),
    rounds: hearing.debate.calls.length,
    converged: hearing.debate.converged,
    levels: {
      support: level(technical?.support),
      resistance: level(technical?.resistance),
      entry: level(technical?.entry),
      stop: level(technical?.stop),
    },
    facts: [...new Map(steps.flatMap(({ task }) => factsIn(task.brief)).map((fact) => [fact.id, fact])).values()],
    thesis: hearing.candidate.thesis ?? null,
    alerts: hearing.alerts,
  };
}

function costOf({ inputs, events }: Run): RunReport["cost"] {
  const roles = ROLE_NAMES.flatMap((role) => {
    const usages = usagesOf(events.filter((event) => "task" in event && event.task.split(":")[0] === role));
    return usages.length > 0
      ? { role, model: inputs.prompts?.[role].model ?? null, calls: usages.length, ...totalUsage(usages) }
      : [];
  });
  return { ...totalUsage(roles), roles };
}

export function reportOf(run: Run): RunReport {
  const { id, at, startedAt, driver, promptHash, rounds, account, exits, passedOver } = run.inputs;
  const { marketNews, macro, conclusions } = deliberate(run);
  const [status, result, last] = [statusOf(run), resultOf(run), run.events.at(-1)];
  return {
    runId: id,
    status,
    stopped: last?.type === "stopped" ? last.reason : null,
    day: account.day,
    at,
    startedAt,
    endedAt: status === "running" ? null : (last?.at ?? null),
    driver,
    analysts: driverLabel(driver),
    promptHash,
    maxRounds: rounds,
    events: run.events.length,
    macro: { ...stepReport(macro), facts: macro.task.brief.market.facts },
    marketNews: marketNews && {
      ...stepReport(marketNews.step),
      title: phrase("explain.marketNews"),
      alerts: marketNews.alerts,
    },
    candidates: conclusions.map((conclusion) => candidateReport(run, conclusion)),
    exits,
    passedOver: [
      ...passedOver,
      ...(result?.planProblems ?? []).map((why) => ({
        symbol: run.inputs.rules.plan?.strategy ?? "",
        why,
        failed: true,
      })),
    ],
    basket: result?.basket ?? null,
    tickets: result?.tickets ?? run.events.findLast((event) => event.type === "stopped")?.tickets ?? [],
    unticketed: result?.unticketed ?? [],
    sources: run.inputs.sources ?? [],
    warnings: [...(run.inputs.warnings ?? []), ...(result?.planNotes ?? [])],
    cost: costOf(run),
  };
}
