import type { Command } from "commander";
import { log, verifyJournal } from "../../../desk/journal/log.ts";
import { logDocument, verifiedDocument } from "../../../documents/history.ts";
import { action, examples } from "../action.ts";

export function register(program: Command): void {
  program
    .command("log")
    .description("show the audit trail, or check its hash chain")
    .option("--verify", "check every line, and name the first bad one")
    .option("--limit <count>", "how many of the latest entries (default: 50, or all with --json)")
    .addHelpText("after", examples("log", "log --verify"))
    .action(
      action<{ verify?: true; limit?: string }>(async ({ options: { verify, limit }, json, open }) => {
        const desk = await open();
        if (verify) {
          const result = await verifyJournal(desk, {});
          return { json: result, text: () => verifiedDocument(result) };
        }
        const result = await log.phrased(desk, { limit: limit ?? (json ? 1e7 : undefined) });
        return { json: result, text: () => logDocument(result) };
      }),
    );
}
