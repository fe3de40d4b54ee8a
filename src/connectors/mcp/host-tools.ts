import * as z from "zod";
import { parseInput } from "../../desk/operation.ts";
import { runRequest } from "../../desk/runs/freeze-inputs.ts";
import { startRun } from "../../desk/runs/start-run.ts";
import { answerTask, listTasks, readTask } from "../../desk/runs/tasks.ts";
import { ROLE_NAMES, type RoleName, titleOfRole } from "../../domain/committee/roles/registry.ts";
import { replySchema } from "../../domain/committee/task.ts";
import { badInput } from "../../domain/errors.ts";
import { finishTool } from "./run-tools.ts";
import { type Tool, toolOf } from "./tool.ts";

export const roleToolName = (role: RoleName, kind: "brief" | "verdict"): string =>
  `${role.replaceAll("-", "_")}_${kind}`;

const startInput = runRequest.omit({ analysts: true });
const taskInput = readTask.spec.input.omit({ role: true });

const start: Tool = {
  ...toolOf(startRun),
  about:
    "Starts a run for sub-agents to answer: screens, freezes the inputs and lists the first tasks. With no symbols it hears the holdings, the targets and the watchlist's survivors. `top` is the most buys to ticket.",
  input: startInput,
  call: (desk, given) => startRun(desk, { ...parseInput(startInput, given), analysts: "host" }),
};

/** The server is never told who calls. So the role is part of the tool, and the host decides who holds it. */
function toolsOf(role: RoleName): Tool[] {
  const title = titleOfRole(role).text;
  // The shape is shown here and judged by the run, which counts an invalid reply as an attempt.
  const verdictInput = taskInput.extend({ reply: z.unknown().meta({ ...replySchema({ role, symbol: null }) }) });
  return [
    {
      ...toolOf(readTask),
      name: roleToolName(role, "brief"),
      about: `${title} only: fetches the brief of your task.`,
      input: taskInput,
      role,
      call: (desk, given) => readTask(desk, { ...parseInput(taskInput, given), role }),
    },
    {
      ...toolOf(answerTask),
      name: roleToolName(role, "verdict"),
      about: `${title} only: submits your reply. An invalid one comes back with what to fix, and may be sent once more.`,
      input: verdictInput,
      role,
      async call(desk, given) {
        const result = await answerTask(desk, { ...parseInput(verdictInput, given), role });
        const problems = result.problems.join(" ");
        if (result.status === "open") throw badInput("INVALID_VERDICT", `${problems} Mend that and submit once more.`);
        if (result.status === "failed")
          throw badInput("TASK_FAILED", `${problems} That was the second try, so the task has failed.`);
        return result;
      },
    },
  ];
}

/** The `host` driver: the portfolio manager moves task ids about, and each role reads and answers its own. */
export const HOST_TOOLS: Tool[] = [start, toolOf(listTasks), finishTool, ...ROLE_NAMES.flatMap(toolsOf)];
