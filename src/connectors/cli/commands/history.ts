import type { Command } from "commander";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { history } from "../../../desk/books/history.ts";
import { lots } from "../../../desk/books/lots.ts";
import { log, verifyJournal } from "../../../desk/journal/log.ts";
import { historyDocument, logDocument, verifiedDocument } from "../../../documents/history.ts";
import { lotsDocument } from "../../../documents/lots.ts";
import { action, examples } from "../action.ts";

export function register(program: Command): void {
  program
    .command("history [symbol]")
    .description("show the books: trades, cash, income and corporate actions")
    .option("--limit <count>", "how many of the latest entries (default: 100, or all with --json)")
    .option("--unsettled", "only what waits for you, such as rows that an import did not understand")
    .addHelpText("after", examples("history", "history AAPL --limit 10"))
    .action(
      action(async ({ args: [symbol], options, json, open }) => {
        const result = await callFresh(history, await open(), { symbol, ...(json && { limit: 1e7 }), ...options });
        return { json: result, text: () => historyDocument(result) };
      }),
    );

  program
    .command("lots [symbol]")
    .description("show the lots you hold, and what past sales realized")
    .option("--all", "list every lot and sale, however many (as --json does)")
    .addHelpText("after", examples("lots", "lots AAPL --all"))
    .action(
      action<{ all?: true }>(async ({ args: [symbol], options, json, open }) => {
        const result = await callFresh(lots, await open(), { symbol, all: Boolean(json || options.all) });
        return { json: result, text: () => lotsDocument(result, symbol) };
      }),
    );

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
