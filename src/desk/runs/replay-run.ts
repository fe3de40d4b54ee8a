import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { type Attempt, answer, openTasks } from "../../domain/committee/machine.ts";
import { reportOf } from "../../domain/committee/results/report.ts";
import { type VerdictRecord, verdictsOf } from "../../domain/committee/results/verdict-record.ts";
import { type Run, resultOf, type TaskEvent, withEvents } from "../../domain/committee/run.ts";
import { refused } from "../../domain/errors.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { operation } from "../operation.ts";
import { reportOutput } from "./read-run.ts";
import { loadRun, runIdField } from "./run-files.ts";

function attemptOf(event: TaskEvent): Attempt {
  const { usage } = event;
  if (event.type === "answer") return { usage, reply: event.reply, phrased: event.phrased };
  if (event.type === "invalid") return { usage, unreadable: event.problems.join(" ") };
  return event.type === "failure" ? { usage, failure: event.reason } : { abstention: event.reason };
}

/** Starts again from the inputs, and gives each task that opens its stored reply, checked afresh. */
function replayed({ inputs, events }: Run): Run {
  const unused = events.filter((event) => "task" in event);
  let run: Run = { inputs, events: [] };
  for (;;) {
    const added = openTasks(run).flatMap((task) => {
      const index = unused.findIndex((event) => event.task === task.id);
      return index < 0
        ? []
        : unused.splice(index, 1).map((event) => ({ ...answer(task, attemptOf(event)), at: event.at }));
    });
    if (added.length === 0) return run;
    run = withEvents(run, added);
  }
}

/** A reason's wording is not part of the result. */
const gist = ({ rewrites, veto, ...record }: VerdictRecord): Record<string, unknown> => ({
  ...record,
  veto: veto && [veto.by, veto.reasons.length],
  rewrites: rewrites.map(({ guard, before, after }) => [guard, before, after]),
});

function differencesOf(journaled: VerdictRecord[], again: VerdictRecord[]): Text[] {
  return [...new Set([...journaled, ...again].map(({ symbol }) => symbol))].flatMap((symbol) => {
    const [then = {}, now = {}] = [journaled, again].map(
      (records) => records.filter((record) => record.symbol === symbol).map(gist)[0],
    );
    const fields = Object.keys({ ...then, ...now }).filter((field) => !isDeepStrictEqual(then[field], now[field]));
    return fields.length > 0 ? phrase("run.differs", { symbol, fields }) : [];
  });
}

export const replayRun = operation(
  {
    name: "replay_run",
    about:
      "Runs a finished run again from its stored replies, with no network, and compares the result with the journal.",
    input: z.object({ runId: runIdField }),
    output: reportOutput.extend({ same: z.boolean(), differences: z.array(z.string()) }),
    access: "read",
  },
  async (desk, { runId }) => {
    const stored = await loadRun(desk, runId);
    const { id } = stored.inputs;
    if (!resultOf(stored)) throw refused("RUN_UNFINISHED", phrase("run.unfinished", { id }));
    const run = replayed(stored);
    const journaled = (await desk.journal.entries()).flatMap((entry) =>
      entry.type === "verdict" && entry.record.runId === id ? entry.record : [],
    );
    const differences = differencesOf(journaled, verdictsOf(run));
    const ending = stored.events.filter(({ type }) => type === "finished");
    return { ...reportOf(withEvents(run, ending)), same: differences.length === 0, differences };
  },
);
