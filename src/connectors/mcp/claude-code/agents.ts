import { stringify } from "yaml";
import { ROLE_NAMES, type RoleName, titleOfRole } from "../../../domain/committee/roles/registry.ts";
import { roleToolName } from "../host-tools.ts";
import { TOOLS } from "../tools.ts";
import { hostName, MANAGER } from "./names.ts";

/** A brief, a verdict, its repair and a last word, with room for a slip. */
const MAX_ROLE_TURNS = 8;

/** What `/loop` needs. `Skill` is left out: a typed command works without it, and a skill can start any agent. */
const MANAGER_BUILT_INS = ["CronCreate", "CronList", "CronDelete", "ScheduleWakeup"];

const heldBy = (role?: RoleName): string[] => TOOLS.flatMap((tool) => (tool.role === role ? hostName(tool.name) : []));

const agentFile = (head: object, body: string): string => `---\n${stringify(head, { lineWidth: 0 })}---\n\n${body}`;

function roleAgent(role: RoleName, prompt: string, procedure: string): string {
  const head = {
    name: role,
    description: `${titleOfRole(role).text}. Answers one ${role} task, given a run's id and the task's id.`,
    tools: heldBy(role).join(", "),
    model: role === "risk-manager" ? "opus" : "sonnet",
    maxTurns: MAX_ROLE_TURNS,
    // The owner may write of their holdings there.
    omitClaudeMd: true,
  };
  const steps = procedure
    .replace("{brief}", roleToolName(role, "brief"))
    .replace("{verdict}", roleToolName(role, "verdict"));
  return agentFile(head, `${prompt}\n\n${steps}`);
}

/** Each agent's file, by its name. `prompts` are those that the `model` driver sends. */
export function agentFiles(
  prompts: Record<RoleName, string>,
  templates: Record<string, string>,
): Record<string, string> {
  const manager = {
    name: MANAGER,
    description: "Talks to the owner, dispatches the committee, and stops at the ticket.",
    tools: [`Agent(${ROLE_NAMES.join(", ")})`, ...MANAGER_BUILT_INS, ...heldBy()].join(", "),
  };
  return Object.fromEntries([
    [`.claude/agents/${MANAGER}.md`, agentFile(manager, templates[`${MANAGER}.md`] ?? "")],
    ...ROLE_NAMES.map((role) => [
      `.claude/agents/${role}.md`,
      roleAgent(role, prompts[role], templates["role.md"] ?? ""),
    ]),
  ]);
}
