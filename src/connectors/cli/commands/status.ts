import type { Command } from "commander";
import { status } from "../../../desk/account/status.ts";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { action, examples } from "../action.ts";
import { statusText } from "../status-text.ts";

export function register(program: Command): void {
  program
    .command("status")
    .description("show equity, cash, holdings and their stops")
    .addHelpText("after", examples("status", "status --as-of 2024-06-28 --json"))
    .action(
      action(async ({ open }) => {
        const result = spoken(await callFresh(status, await open(), {}));
        return { json: result, text: () => statusText(result) };
      }),
    );
}
