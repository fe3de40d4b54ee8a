import type { Command } from "commander";
import * as z from "zod";
import { action, examples, say } from "../../connectors/cli/action.ts";
import { parseInput } from "../../desk/operation.ts";
import { wholeNumber } from "../../domain/fields.ts";
import type { Companion } from "../serving.ts";

const flags = z.object({ port: wholeNumber(0, 65_535).optional(), newToken: z.boolean().optional() });

/** What runs beside the server. */
const COMPANIONS: Companion[] = [
  async ({ source }) => (await import("../background.ts")).startBackground(source, say).stop,
];

export function register(program: Command): void {
  program
    .command("serve")
    .description("serve the dashboard and the HTTP API on this machine")
    .option("--port <n>", "the port (default 8765; 0 takes any free one)")
    .option("--new-token", "make new tokens, which ends the old ones")
    .addHelpText("after", examples("serve", "serve --port 9000"))
    .action(
      action(async ({ options, where }) => {
        const { serveUntilStopped } = await import("../serving.ts");
        await serveUntilStopped({ where, ...parseInput(flags, options) }, COMPANIONS);
        return undefined;
      }),
    );
}
