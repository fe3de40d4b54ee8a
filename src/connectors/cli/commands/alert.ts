import type { Command } from "commander";
import { addAlert, removeAlert } from "../../../desk/alerts/alerts.ts";
import { addedDocument, removedDocument, report } from "../../../documents/alerts.ts";
import { action, examples } from "../action.ts";
import { showsReport } from "../report-command.ts";

export function register(program: Command): void {
  const alert = program
    .command("alert")
    .description("hear when a condition comes to hold on any symbol")
    .addHelpText("after", examples('alert add AAPL "close < 150"', "alert list"));

  alert
    .command("add <symbol> <condition...>")
    .description("set an alert; quote its condition, which is a strategy expression")
    .option("--run", "under serve, also have the committee hear the symbol")
    .addHelpText("after", examples('alert add AAPL "close < 150"', 'alert add SPY "close < sma(200)" --run'))
    .action(
      action(async ({ args: [symbol, words], options, open }) => {
        const result = await addAlert.phrased(await open(), { symbol, condition: words.join(" "), ...options });
        return { json: result, text: () => addedDocument(result) };
      }),
    );

  showsReport(alert.command("list", { isDefault: true }), report);

  alert
    .command("remove <id>")
    .description("remove an alert, or all of a symbol's")
    .addHelpText("after", examples("alert remove 3f9c2a1b", "alert remove AAPL"))
    .action(
      action(async ({ args: [id], open }) => {
        const result = await removeAlert.phrased(await open(), { id });
        return { json: result, text: () => removedDocument(result) };
      }),
    );
}
