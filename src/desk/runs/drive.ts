import { type Attempt, openTasks } from "../../domain/committee/machine.ts";
import { type Run, usagesOf } from "../../domain/committee/run.ts";
import { type Ceiling, ceilingPassed, worstCase } from "../../domain/committee/spending/budget.ts";
import type { Usage } from "../../domain/committee/spending/cost.ts";
import type { Task } from "../../domain/committee/task.ts";
import { causeOf } from "../../domain/errors.ts";
import { priceOfModel } from "../../domain/settings/model.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { Analysts } from "../ports/analysts.ts";
import { recordAttempts } from "./tasks.ts";

export interface Driving {
  analysts: Analysts;
  ceiling: Ceiling | null;
  signal?: AbortSignal;
  /** Called with each new state of the run. */
  onProgress?(run: Run): void;
}

/**
 * Asks each task the moment it opens, and stores each answer as it comes. A call is made only if its worst case fits
 * under the ceiling beside those under way. `stopped` says why tasks are left.
 */
export async function drive(
  desk: Desk,
  start: Run,
  { analysts, ceiling, signal, onProgress }: Driving,
): Promise<{ run: Run; stopped: Text | null }> {
  const { model } = desk.settings;
  const underWay = new Map<string, { reserved: Usage[]; done: Promise<void> }>();
  const arrived = new Map<string, Attempt>();
  let run = start;

  /** Null once the call is made, or else the ceiling that it would pass. */
  function ask(task: Task): Text | null {
    const voice = run.inputs.prompts?.[task.role] ?? null;
    const reserved = ceiling
      ? [worstCase(run, task, priceOfModel(model, voice?.model ?? null), model.maxOutputTokens)]
      : [];
    const passed =
      ceiling &&
      ceilingPassed(ceiling, [
        ...usagesOf(run.events),
        ...[...underWay.values()].flatMap((call) => call.reserved),
        ...reserved,
      ]);
    if (passed) return passed;
    const asking = analysts
      .answer({ task, voice, signal })
      .catch((error: unknown): Attempt => ({ failure: causeOf(error) }));
    underWay.set(task.id, { reserved, done: asking.then((attempt) => void arrived.set(task.id, attempt)) });
    return null;
  }

  for (;;) {
    const waiting = openTasks(run).filter(({ id }) => !underWay.has(id));
    const passed = signal?.aborted ? undefined : waiting.map(ask).find(Boolean);
    if (underWay.size === 0) {
      const reason = passed ? phrase("run.ceiling", { ceiling: passed }) : phrase("run.interrupted");
      return { run, stopped: waiting.length > 0 ? reason : null };
    }
    await Promise.race([...underWay.values()].map(({ done }) => done));
    // Answers that come together share one write.
    await new Promise(setImmediate);
    // A call that we cut off is no failure of its role: it is asked again on resuming.
    const attempts = new Map([...arrived].filter(([, attempt]) => !(signal?.aborted && "failure" in attempt)));
    for (const id of arrived.keys()) underWay.delete(id);
    arrived.clear();
    run = await recordAttempts(desk, run, attempts);
    onProgress?.(run);
  }
}
