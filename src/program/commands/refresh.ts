import type { Command } from "commander";
import { action, examples } from "../../connectors/cli/action.ts";
import type { FileChange } from "../../connectors/mcp/claude-code/refresh.ts";
import { type Cell, type Document, labelled, nextStep, paragraph, toned } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";

const DONE: Record<FileChange["state"], string> = {
  current: "unchanged",
  missing: "written",
  outdated: "updated",
  edited: "kept",
  retired: "removed",
};

export function register(program: Command): void {
  program
    .command("refresh")
    .description("bring the desk's Claude Code files up to date; one that you edited gets a .new beside it")
    .addHelpText("after", examples("refresh"))
    .action(
      action(async ({ open }) => {
        const { refreshProject } = await import("../../connectors/mcp/claude-code/refresh.ts");
        const files = (await refreshProject(await open())).map(({ name, state }) => ({ name, action: DONE[state] }));
        const changed = files
          .filter(({ action }) => action !== DONE.current)
          .map(({ name, action }): [Text, Cell] => [
            name,
            action === DONE.edited ? toned("warn", `kept as you edited it; see ${name}.new`) : action,
          ]);
        const text = (): Document =>
          changed.length === 0
            ? [paragraph("The Claude Code files are up to date.")]
            : [labelled(...changed), nextStep("Start Claude Code again to use them. To check the gates:", "doctor")];
        return { json: { files }, text };
      }),
    );
}
