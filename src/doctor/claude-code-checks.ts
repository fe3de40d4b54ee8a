import { agentsDrift } from "../connectors/mcp/claude-code/agents-drift.ts";
import { HOOKS, SERVERS } from "../connectors/mcp/claude-code/names.ts";
import { isHomeFolder, NOT_AT_HOME, projectFiles } from "../connectors/mcp/claude-code/project.ts";
import { compareProject } from "../connectors/mcp/claude-code/refresh.ts";
import { serversDrift, settingsDrift } from "../connectors/mcp/claude-code/settings-drift.ts";
import { causeOf } from "../domain/errors.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
import { checksOf, ok, warning } from "./check.ts";

const REFRESH = phrase("doctor.refresh");

export const claudeCodeChecks = checksOf({
  async "claude code"(desk) {
    if (isHomeFolder(desk)) return { status: "ok", detail: NOT_AT_HOME };
    const wanted = await projectFiles(desk);
    const changes = await compareProject(desk, wanted);
    const named = (...states: string[]): string[] =>
      changes.flatMap(({ name, state }) => (states.includes(state) ? name : []));
    if (named("missing").length === changes.length) return ok(phrase("doctor.noProject"));
    const drifts = [settingsDrift(desk), serversDrift(desk), agentsDrift(desk, wanted)];
    const problems = (await Promise.all(drifts.map((drift) => drift.catch(causeOf)))).flat();
    for (const script of Object.values(HOOKS))
      if (named("missing", "edited").includes(script)) problems.push(phrase("doctor.hookChanged", { script }));
    if (problems.length > 0) return { status: "problem", detail: sentences(...problems, REFRESH) };
    const stale = named("missing", "outdated", "retired");
    if (stale.length > 0) return warning(sentences(phrase("doctor.outdated", { files: stale }), REFRESH));
    return ok(phrase("doctor.gatesHold", { file: SERVERS }));
  },
});
