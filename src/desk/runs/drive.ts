import { type Attempt, openTasks } from "../../domain/committee/machine.ts";
import type { Run } from "../../domain/committee/run.ts";
import type { Ceiling } from "../../domain/committee/spending/budget.ts";
import type { Usage } from "../../domain/committee/spending/cost.ts";
import { type Call, nextCalls, type Tariff } from "../../domain/committee/spending/pacing.ts";
import { causeOf } from "../../domain/errors.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { Analysts } from "../ports/analysts.ts";
import { recordAttempts } from "./tasks.ts";

export interface Driving {
  analysts: Analysts;
  /** Null for formulas, which cost nothing. */
  pace: (Tariff & { ceiling: Ceiling }) | null;
  signal?: AbortSignal;
  /** Called with each new state of the run. */
  onProgress?(run: Run): void;
}

/** Asks each task as soon as the pace allows, and stores each answer as it comes. `stopped` says why tasks are left. */
export async function drive(
  desk: Desk,
  start: Run,
  { analysts, pace, signal, onProgress }: Driving,
): Promise<{ run: Run; stopped: Text | null }> {
  const underWay = new Map<string, { reserved?: Usage; done: Promise<void> }>();
  const arrived = new Map<string, Attempt>();
  let run = start;

  function ask({ task, maxOutputTokens, reserved }: Pick<Call, "task"> & Partial<Call>): void {
    const asking = analysts
      .answer({ task, voice: run.inputs.prompts?.[task.role] ?? null, maxOutputTokens, signal })
      .catch((error: unknown): Attempt => ({ failure: causeOf(error) }));
    underWay.set(task.id, { reserved, done: asking.then((attempt) => void arrived.set(task.id, attempt)) });
  }

  for (;;) {
    const waiting = openTasks(run).filter(({ id }) => !underWay.has(id));
    const due = signal?.aborted ? [] : waiting;
    const reserved = [...underWay.values()].flatMap((call) => call.reserved ?? []);
    const { calls, held } = pace
      ? nextCalls(run, due, reserved, pace)
      : { calls: due.map((task) => ({ task })), held: null };
    calls.forEach(ask);
    if (underWay.size === 0) return { run, stopped: waiting.length > 0 ? (held ?? phrase("run.interrupted")) : null };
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
