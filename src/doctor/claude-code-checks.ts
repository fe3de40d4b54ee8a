import { agentsDrift } from "../connectors/mcp/claude-code/agents-drift.ts";
import { HOOKS, SERVERS } from "../connectors/mcp/claude-code/names.ts";
import { isHomeFolder, NOT_AT_HOME, projectFiles } from "../connectors/mcp/claude-code/project.ts";
import { compareProject } from "../connectors/mcp/claude-code/refresh.ts";
import { serversDrift, settingsDrift } from "../connectors/mcp/claude-code/settings-drift.ts";
import { messageOf } from "../domain/errors.ts";
import { checksOf } from "./check.ts";

const REFRESH = '"countersign refresh" writes the current files, with a .new beside any that you edited.';

export const claudeCodeChecks = checksOf({
  async "claude code"(desk) {
    if (isHomeFolder(desk)) return { status: "ok", detail: NOT_AT_HOME };
    const wanted = await projectFiles(desk);
    const changes = await compareProject(desk, wanted);
    const named = (...states: string[]): string[] =>
      changes.flatMap(({ name, state }) => (states.includes(state) ? name : []));
    if (named("missing").length === changes.length)
      return { status: "ok", detail: 'This desk is no Claude Code project. "countersign refresh" makes it one.' };
    const drifts = [settingsDrift(desk), serversDrift(desk), agentsDrift(desk, wanted)];
    const problems = (await Promise.all(drifts.map((drift) => drift.catch(messageOf)))).flat();
    for (const script of Object.values(HOOKS))
      if (named("missing", "edited").includes(script)) problems.push(`${script} is missing or changed.`);
    if (problems.length > 0) return { status: "problem", detail: [...problems, REFRESH].join(" ") };
    const stale = named("missing", "outdated", "retired");
    if (stale.length > 0) return { status: "warning", detail: `Out of date: ${stale.join(", ")}. ${REFRESH}` };
    return { status: "ok", detail: `No gate is weakened in ${SERVERS} or .claude/.` };
  },
});
