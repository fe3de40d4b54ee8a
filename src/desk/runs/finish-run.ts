import * as z from "zod";
import { figure, together } from "../../domain/committee/briefs/dossier.ts";
import { deliberate, openTasks } from "../../domain/committee/machine.ts";
import { committeeOrders, exitOrders, type WantedOrder } from "../../domain/committee/results/orders.ts";
import { reportOf } from "../../domain/committee/results/report.ts";
import { verdictsOf } from "../../domain/committee/results/verdict-record.ts";
import { type Run, resultOf } from "../../domain/committee/run.ts";
import type { Draft } from "../../domain/entry.ts";
import { refused } from "../../domain/errors.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { keptFacts } from "../../domain/thesis/thesis.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { distinct, phrase, sentences } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { ticketEntries } from "../orders/issue-ticket.ts";
import { basketOfRun } from "./plan-in-run.ts";
import { reportOutput } from "./read-run.ts";
import { appendEvents, loadRun, runIdField } from "./run-files.ts";
import { recordAttempts } from "./tasks.ts";
import { journaledTickets, ticketsFor } from "./ticketing.ts";
import { restoreTranscripts, writeTranscripts } from "./transcripts.ts";

/** A run that was stopped has ticketed its exits already. */
async function exitsLeft(desk: Desk, run: Run): Promise<WantedOrder[]> {
  const done = journaledTickets(await desk.journal.read(), run.inputs.id);
  return exitOrders(run).filter(({ order }) => !done.some(({ symbol }) => symbol === order.symbol));
}

/** The facts that a buy rests on. They go in the journal, since a run's folder may be cleared away. */
function thesisOf({ inputs }: Run, { id, symbol, side }: Ticket): Draft[] {
  const candidate = inputs.candidates.find((each) => each.symbol === symbol);
  if (side !== "buy" || !candidate) return [];
  const sheet = together(candidate.price, candidate.valuation, candidate.fundamentals);
  const facts = keptFacts((fact) => figure(sheet, fact));
  return [{ type: "thesis", symbol, ticketId: id, note: null, wrongIf: [], asOf: candidate.day, facts }];
}

/** Journals a run's verdicts, alerts and tickets in one transaction. Doing it twice changes nothing. */
export async function closeRun(desk: Desk, known: Run): Promise<Run> {
  if (resultOf(known)) return known;
  const runId = known.inputs.id;
  const { tickets, unticketed } = await ticketsFor(desk, known, [
    ...(await exitsLeft(desk, known)),
    ...committeeOrders(known),
  ]);
  const plan = await basketOfRun(desk, known);
  const { marketNews, conclusions } = deliberate(known);
  const decisions = [
    ...[...(marketNews?.alerts ?? []), ...conclusions.flatMap(({ hearing }) => hearing.alerts)].map(
      (alert): Draft => ({ type: "alert", runId, alert }),
    ),
    ...tickets.flatMap((ticket) => thesisOf(known, ticket)),
    ...verdictsOf(known).map((record): Draft => ({ type: "verdict", record })),
  ];
  const { state } = await desk.journal.transact(
    (now) => [...decisions, ...(plan?.entries(now) ?? []), ...tickets.flatMap((ticket) => ticketEntries(now, ticket))],
    {
      key: `run:${runId}`,
    },
  );
  const issued = journaledTickets(state, runId);
  const result = {
    tickets: issued,
    ...(plan && {
      basket: basketsOf(state.orders, issued)[0] ?? null,
      planProblems: plan.problems,
      planNotes: [
        ...(plan.vetoes.length > 0 ? [phrase("plan.noBasket", { why: sentences(...distinct(plan.vetoes)) })] : []),
        ...plan.notes,
      ],
    }),
    unticketed: unticketed.filter((item) => !issued.some(({ symbol }) => symbol === item.symbol)),
  };
  const run = await appendEvents(desk, known, (current) => (resultOf(current) ? [] : [{ type: "finished", result }]));
  if (run.inputs.candidates.length > 0) await restoreTranscripts(desk);
  await writeTranscripts(desk, run);
  return run;
}

/** Leaves a run to be resumed. A fired exit does not wait for that. */
export async function stopRun(desk: Desk, known: Run, reason: Text): Promise<Run> {
  const { id } = known.inputs;
  const { tickets } = await ticketsFor(desk, known, await exitsLeft(desk, known));
  const { state } = await desk.journal.transact((now) => tickets.flatMap((ticket) => ticketEntries(now, ticket)), {
    key: `run:${id}:exits`,
  });
  return appendEvents(desk, known, (current) =>
    resultOf(current) ? [] : [{ type: "stopped", reason, tickets: journaledTickets(state, id) }],
  );
}

export const finishRun = operation(
  {
    name: "finish_run",
    about:
      "Journals a run's verdicts and tickets once its tasks are answered. With giveUp, open tasks count as failed.",
    input: z.object({ runId: runIdField, giveUp: z.boolean().default(false) }),
    output: reportOutput,
    access: "act",
    changes: true,
  },
  async (desk, { runId, giveUp }) => {
    let run = await loadRun(desk, runId);
    for (let open = openTasks(run); open.length > 0; open = openTasks(run)) {
      if (!giveUp)
        throw refused("TASKS_OPEN", phrase("run.tasksOpen", { id: run.inputs.id, tasks: open.map(({ id }) => id) }));
      run = await recordAttempts(desk, run, new Map(open.map(({ id }) => [id, { failure: phrase("run.noAnswer") }])));
    }
    return reportOf(await closeRun(desk, run));
  },
);
