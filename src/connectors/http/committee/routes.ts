import { Hono } from "hono";
import * as z from "zod";
import { type OperationSpec, parseInput } from "../../../desk/operation.ts";
import { statusAt, taskStatusShape, unstoredStatus } from "../../../desk/peers/openinvest/task-status.ts";
import { runCommittee } from "../../../desk/runs/run-committee.ts";
import type { Admitted } from "../gates.ts";
import { bodyOf } from "../request-input.ts";
import type { OpenStream } from "../streams.ts";
import { followRun } from "./follow-run.ts";
import type { RunBoard } from "./run-board.ts";

const { symbols, rounds, top, analysts } = runCommittee.spec.input.shape;

const runInput = z.strictObject({
  symbols,
  max_debate_rounds: rounds,
  top,
  analysts,
  // openInvest's clients may send these. No free text of a caller's reaches a role.
  note: z.unknown().optional(),
  event_ids: z.unknown().optional(),
});

export const COMMITTEE_SPECS: Record<string, OperationSpec<z.ZodType>> = {
  "/committee/run": {
    name: "committee_run",
    about: "Starts a run and answers at once. The run stops at a ticket, and sends nothing.",
    input: runInput,
    output: z.object({
      task_id: z.string(),
      status: z.literal("queued"),
      started_at: z.string(),
      poll_url: z.string(),
    }),
    access: "act",
  },
  "/committee/:task_id": {
    name: "committee_status",
    about: "A run's phase, and its verdicts once it is done.",
    input: z.object({ task_id: z.string() }),
    output: taskStatusShape,
    access: "read",
  },
};

export const committeeRoutes = (board: RunBoard, openStream: OpenStream): Hono<Admitted> =>
  new Hono<Admitted>()
    .post("/committee/run", async (context) => {
      // Python's clients send null for what they leave out.
      const given = Object.entries(await bodyOf(context.req)).filter(([, value]) => value !== null);
      const { symbols, max_debate_rounds, top, analysts } = parseInput(runInput, Object.fromEntries(given));
      const { id, startedAt } = board.start(context.var.desk, { symbols, rounds: max_debate_rounds, top, analysts });
      return context.json({ task_id: id, status: "queued", started_at: startedAt, poll_url: `/api/committee/${id}` });
    })
    .get("/committee/live/:id", (context) => {
      const lastSeen = /^\d{1,9}$/.exec(context.req.header("last-event-id") ?? "")?.[0] ?? -1;
      return openStream(context, followRun(board, context.req.param("id"), Number(lastSeen)));
    })
    .get("/committee/:id", async (context) => {
      const id = context.req.param("id");
      const found = await board.look(id);
      return context.json("run" in found ? statusAt(found) : unstoredStatus(id, found));
    });
