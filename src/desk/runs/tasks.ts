import * as z from "zod";
import { taskText } from "../../domain/committee/briefs/task-text.ts";
import { type Attempt, answer, deliberate, openTasks } from "../../domain/committee/machine.ts";
import { ROLE_NAMES, type RoleName } from "../../domain/committee/roles/registry.ts";
import type { Run, TaskEvent } from "../../domain/committee/run.ts";
import type { Task } from "../../domain/committee/task.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { appendEvents, loadRun, runIdField } from "./run-files.ts";
import { headingsOf, headingsOutput } from "./start-run.ts";

/** `role` is the caller's own, so that one role can neither read nor answer another's task. */
const taskInput = z.object({ runId: runIdField, taskId: z.string().max(80), role: z.enum(ROLE_NAMES) });

function openTask(run: Run, taskId: string, role: RoleName): Task {
  const task = openTasks(run).find(({ id }) => id === taskId);
  if (task?.role === role) return task;
  if (task) throw refused("WRONG_ROLE", phrase("task.wrongRole", { id: taskId, owner: task.role, role }));
  const status = deliberate(run).steps.find((step) => step.task.id === taskId)?.status;
  throw badInput(
    "TASK_NOT_OPEN",
    status ? phrase("task.closed", { id: taskId, status }) : phrase("task.unknown", { run: run.inputs.id, id: taskId }),
  );
}

/** Adds attempts to a run. One whose task has closed meanwhile is dropped. */
export const recordAttempts = (desk: Desk, known: Run, attempts: Map<string, Attempt>): Promise<Run> =>
  appendEvents(desk, known, (run) =>
    openTasks(run).flatMap((task): TaskEvent | [] => {
      const attempt = attempts.get(task.id);
      return attempt ? answer(task, attempt) : [];
    }),
  );

export const listTasks = operation(
  {
    name: "open_tasks",
    about: "The tasks of a run that can be answered now. With none, it is ready to finish.",
    input: z.object({ runId: runIdField }),
    output: z.object({ runId: z.string(), tasks: headingsOutput }),
    access: "read",
  },
  async (desk, { runId }) => {
    const run = await loadRun(desk, runId);
    return { runId: run.inputs.id, tasks: headingsOf(run) };
  },
);

export const readTask = operation(
  {
    name: "read_task",
    about: "One open task: the role's prompt, and its brief with the shape of the reply.",
    input: taskInput,
    output: z.object({ prompt: z.string().nullable(), text: z.string() }),
    access: "read",
  },
  async (desk, { runId, taskId, role }) => {
    const run = await loadRun(desk, runId);
    return { prompt: run.inputs.prompts?.[role].text ?? null, text: taskText(openTask(run, taskId, role)) };
  },
);

export const answerTask = operation(
  {
    name: "answer_task",
    about: "Submits a role's reply. An invalid one comes back with what to fix, and may be sent once more.",
    input: taskInput.extend({ reply: z.unknown() }),
    output: z.object({ status: z.enum(["answered", "open", "failed"]), problems: z.array(z.string()) }),
    access: "act",
  },
  async (desk, { runId, taskId, role, reply }) => {
    const known = await loadRun(desk, runId);
    // Otherwise a model's reply could be scored under another driver's name.
    if (known.inputs.driver !== "host")
      throw refused("WRONG_DRIVER", phrase("task.wrongDriver", { run: known.inputs.id, driver: known.inputs.driver }));
    const run = await appendEvents(desk, known, (current) => [answer(openTask(current, taskId, role), { reply })]);
    const last = run.events.at(-1);
    if (last?.type !== "invalid") return { status: "answered" as const, problems: [] };
    return {
      status: openTasks(run).some(({ id }) => id === taskId) ? ("open" as const) : ("failed" as const),
      problems: last.problems,
    };
  },
);
