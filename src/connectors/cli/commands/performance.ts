import type { Command } from "commander";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { performance } from "../../../desk/books/performance.ts";
import { performanceDocument } from "../../../documents/performance.ts";
import { action, examples } from "../action.ts";

export function register(program: Command): void {
  program
    .command("performance")
    .description("show your returns, beside the same money put into a benchmark")
    .option("--from <date>", "start at this date's close (default: when the desk began)")
    .option("--benchmark <symbol>", 'what to compare with (default: "benchmark" in desk.md)')
    .option("--all", "list every holding, not only the best and the worst")
    .addHelpText("after", examples("performance", "performance --from 2024-01-01 --benchmark QQQ"))
    .action(
      action<{ all?: true }>(async ({ options: { all, ...options }, open }) => {
        const result = await callFresh(performance, await open(), options);
        return { json: result, text: () => performanceDocument(result, all) };
      }),
    );
}
