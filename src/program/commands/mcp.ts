import type { Command } from "commander";
import { action, examples } from "../../connectors/cli/action.ts";

export function register(program: Command): void {
  program
    .command("mcp")
    .description("serve the desk to an MCP client, on standard input and output")
    .option("--no-roles", "leave out the committee's tools, for a client that has no sub-agents")
    .addHelpText("after", examples("mcp", "mcp --desk ~/my-desk --no-roles"))
    .action(
      action<{ roles: boolean }>(async ({ where, options }) => {
        const { serveStdio } = await import("../../connectors/mcp/stdio.ts");
        await serveStdio(where, options.roles);
        return undefined;
      }),
    );
}
