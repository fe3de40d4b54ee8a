import type { Command } from "commander";
import { action, examples } from "../../connectors/cli/action.ts";
import type { FileChange } from "../../connectors/mcp/claude-code/refresh.ts";
import { blocks, nextStep, table, yellow } from "../../terminal/layout.ts";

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
        const rows = files
          .filter(({ action }) => action !== DONE.current)
          .map(({ name, action }) => [
            name,
            action === DONE.edited ? yellow(`kept as you edited it; see ${name}.new`) : action,
          ]);
        const text = (): string =>
          rows.length === 0
            ? "The Claude Code files are up to date."
            : blocks(
                table(["", ""], rows),
                nextStep("Start Claude Code again to use them. To check the gates:", "doctor"),
              );
        return { json: { files }, text };
      }),
    );
}
