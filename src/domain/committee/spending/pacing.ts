import { Decimal, dec } from "../../money/decimal.ts";
import { isPhrase, phrase, type Text, textOf } from "../../words/phrase.ts";
import { deliberate, openTasks } from "../machine.ts";
import { ROLE_NAMES, type RoleName } from "../roles/registry.ts";
import { type Run, type RunEvent, usagesOf } from "../run.ts";
import type { Task } from "../task.ts";
import { type Ceiling, ceilingPassed, estimateOf, type PriceOf, worstCase } from "./budget.ts";
import { tokensOf, totalUsage, type Usage } from "./cost.ts";

/** How long each model's valid replies were, in tokens, thinking included. */
export type ReplyLengths = Map<string | null, number[]>;

/** What a run's calls are measured by. */
export interface Tariff {
  priceOf: PriceOf;
  maxOutputTokens: number;
  concurrency: number;
  /** From the desk's latest runs. */
  earlier: ReplyLengths;
}

export interface Call {
  task: Task;
  maxOutputTokens: number;
  reserved: Usage;
}

/** How many times its longest estimate a run may cost by default. */
const HEADROOM = 3;
/** The calls that one symbol opens with. */
const FIRST_CALLS = 6;
/** So many calls try a model that has yet to answer, and so many like failures in a row stop a run. */
const TRIAL_CALLS = 8;
const SHORTEST_ALLOWANCE = 1000;

const modelOf = ({ inputs }: Run, role: RoleName): string | null => inputs.prompts?.[role]?.model ?? null;

export function replyLengthsOf(runs: Run[], known: ReplyLengths = new Map()): ReplyLengths {
  const lengths = new Map(known);
  for (const run of runs)
    for (const event of run.events) {
      if (event.type !== "answer" || !event.usage) continue;
      // A task's id starts with its role.
      const model = modelOf(run, event.task.split(":")[0] as RoleName);
      lengths.set(model, [...(lengths.get(model) ?? []), event.usage.outputTokens]);
    }
  return lengths;
}

/** All that a run may have been billed. A call that timed out reports no use, so it counts at its worst. */
function spentIn(run: Run, { priceOf, maxOutputTokens }: Tariff): Usage[] {
  const late = run.events.flatMap((event) =>
    event.type === "failure" && isPhrase(event.reason) && event.reason.phrase === "model.late" ? event.task : [],
  );
  const steps = late.length > 0 ? deliberate(run).steps.filter(({ task }) => late.includes(task.id)) : [];
  // Each step's task was made for one role.
  const unreported = steps.map(({ task }) => worstCase(run, task as Task, priceOf(task.role), maxOutputTokens));
  return [...usagesOf(run.events), ...unreported];
}

export interface Budget {
  least: Usage;
  most: Usage;
  ceiling: Ceiling;
}

/**
 * A run's estimate, and its ceiling. Unless the owner has `set` one, that is a few times the estimate on top of what is
 * spent, and never too little for one symbol's calls at their longest. It is in tokens where there is no price.
 */
export function budgetOf(run: Run, tariff: Tariff, set: Ceiling): Budget {
  const [fresh, lengths] = [{ ...run, events: [] }, replyLengthsOf([run], tariff.earlier)];
  const estimate = estimateOf(fresh, tariff.priceOf, (role) => lengths.get(modelOf(run, role)) ?? []);
  if (set.dollars !== null || set.tokens !== null) return { ...estimate, ceiling: set };
  const longest = (task: Task, role = task.role): Usage =>
    worstCase(run, task, tariff.priceOf(role), tariff.maxOutputTokens);
  const first = openTasks(fresh).slice(0, FIRST_CALLS);
  const spent = spentIn(run, tariff);
  const floors = [
    Array<Usage>(HEADROOM - 1).fill(estimate.most),
    first.map((task) => longest(task)),
    // A later role may have a dearer model.
    ...ROLE_NAMES.map((role) => first.slice(0, 2).map((task) => longest(task, role))),
  ].map((spare) => totalUsage([...spent, estimate.most, ...spare]));
  const dollars = Decimal.max(...floors.map((floor) => dec(floor.dollars ?? 0)));
  const ceiling =
    floors.every((floor) => floor.dollars !== null) && dollars.greaterThan(0)
      ? { dollars: dollars.toFixed(2, Decimal.ROUND_UP), tokens: null }
      : { dollars: null, tokens: Math.ceil(Math.max(...floors.map(tokensOf)) / 1000) * 1000 };
  return { ...estimate, ceiling };
}

const complaintOf = (event: RunEvent): Text | null =>
  event.type === "invalid" ? (event.problems[0] ?? "") : event.type === "failure" ? event.reason : null;

/** What the latest attempts all failed with, once they outnumber the answers. */
function repeatedFailure(attempts: RunEvent[]): Text | null {
  const complaints = attempts.map(complaintOf);
  const last = complaints.at(-1) ?? null;
  const streak =
    complaints.length - 1 - complaints.findLastIndex((said) => !said || textOf(said) !== textOf(last ?? ""));
  return streak >= TRIAL_CALLS && streak > attempts.filter(({ type }) => type === "answer").length ? last : null;
}

/**
 * The calls to make now, and why the rest must wait if they may have to for good. A call is made only if its worst case
 * fits under the ceiling beside those `underWay`. Where not all fit, a model whose replies are known to be short is
 * allowed less, so that many calls can still go at once.
 */
export function nextCalls(
  run: Run,
  waiting: Task[],
  underWay: Usage[],
  { ceiling, ...tariff }: Tariff & { ceiling: Ceiling },
): { calls: Call[]; held: Text | null } {
  const sinceResuming = run.events.slice(run.events.findLastIndex(({ type }) => type === "resumed") + 1);
  const attempts = sinceResuming.filter((event) => "task" in event && event.type !== "abstention");
  const failure = repeatedFailure(attempts);
  if (failure) return { calls: [], held: phrase("model.keepsFailing", { cause: failure }) };

  const lengths = replyLengthsOf([run], tariff.earlier);
  const hasAnswered = attempts.some(({ type }) => type === "answer");
  const isTrusted =
    hasAnswered || (attempts.length === 0 && waiting.some(({ role }) => lengths.has(modelOf(run, role))));
  const atOnce = Math.min(tariff.concurrency, isTrusted ? Infinity : Math.max(1, TRIAL_CALLS - attempts.length));
  const due = waiting.slice(0, Math.max(0, atOnce - underWay.length));
  const callOf = (task: Task, allowed: number): Call => {
    const maxOutputTokens = Math.min(allowed, tariff.maxOutputTokens);
    return { task, maxOutputTokens, reserved: worstCase(run, task, tariff.priceOf(task.role), maxOutputTokens) };
  };
  const committed = [totalUsage([...spentIn(run, tariff), ...underWay])];
  const full = due.map((task) => callOf(task, Infinity));
  if (!ceilingPassed(ceiling, [...committed, ...full.map(({ reserved }) => reserved)]))
    return { calls: full, held: null };

  const calls: Call[] = [];
  let held: Text | null = null;
  for (const task of due) {
    const seen = task.repair ? undefined : lengths.get(modelOf(run, task.role));
    const call = callOf(task, seen ? Math.max(SHORTEST_ALLOWANCE, 3 * Math.max(...seen)) : Infinity);
    const passed = ceilingPassed(ceiling, [...committed, call.reserved]);
    if (passed) held = phrase("run.ceiling", { ceiling: passed });
    else {
      calls.push(call);
      committed[0] = totalUsage([...committed, call.reserved]);
    }
  }
  return { calls, held };
}
