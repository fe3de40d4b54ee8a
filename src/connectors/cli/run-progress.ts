import type { RunOptions } from "../../desk/runs/run-committee.ts";
import { callInWords } from "../../domain/committee/briefs/brief-text.ts";
import { deliberate, openTasks } from "../../domain/committee/machine.ts";
import { type Run, type RunEvent, usagesOf } from "../../domain/committee/run.ts";
import { ceilingInWords } from "../../domain/committee/spending/budget.ts";
import { totalUsage, usageText } from "../../domain/committee/spending/cost.ts";
import type { Budget } from "../../domain/committee/spending/pacing.ts";
import { callOf } from "../../domain/committee/step.ts";
import { plural } from "../../domain/text.ts";
import { phrase, textOf } from "../../domain/words/phrase.ts";
import { say } from "./action.ts";

const ceilingText = ({ ceiling }: Budget): string =>
  textOf(phrase("model.ceiling", { ceiling: ceilingInWords(ceiling) }));

export const estimateText = (symbols: number, budget: Budget): string =>
  `Estimate for ${plural(symbols, "symbol")}: about ${usageText(budget.least)}; with every debate at full length, ${usageText(budget.most)}.\n${ceilingText(budget)}`;

function eventText(run: Run, event: RunEvent): string | null {
  if (!("task" in event)) return null;

  const call = callOf(deliberate(run).steps.find(({ task }) => task.id === event.task));
  const said: string =
    event.type === "answer" ? "" : event.type === "invalid" ? (event.problems[0] ?? "") : textOf(event.reason);
  return `  ${event.task.padEnd(24)} ${call && event.type === "answer" ? textOf(callInWords(call)) : `${event.type}. ${said}`}`;
}

/** A line for each answer as it comes and, at a terminal, a running total under them. Formulas are too quick to need it. */
export function liveProgress(): Pick<RunOptions, "onStart" | "onProgress"> & { end(): void } {
  let shown = 0;
  let hasTotal = false;
  const end = (): void => {
    if (hasTotal) process.stderr.write("\r\x1b[K");
    hasTotal = false;
  };
  function onProgress(run: Run): void {
    if (run.inputs.driver === "rules") return;
    end();
    for (const text of run.events.slice(shown).flatMap((event) => eventText(run, event) ?? [])) say(text);
    shown = run.events.length;
    hasTotal = process.stderr.isTTY === true;
    if (hasTotal)
      process.stderr.write(
        `  ${plural(openTasks(run).length, "task")} open; ${usageText(totalUsage(usagesOf(run.events)))}`,
      );
  }
  function onStart(run: Run, budget: Budget | null): void {
    const { id, candidates } = run.inputs;
    if (!budget) return;
    shown = run.events.length;
    say(
      `Run ${id}. ${shown > 0 ? `Carrying on from ${usageText(totalUsage(usagesOf(run.events)))}.\n${ceilingText(budget)}` : estimateText(candidates.length, budget)}`,
    );
    onProgress(run);
  }
  return { onStart, onProgress, end };
}
