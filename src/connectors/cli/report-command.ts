import type { Command } from "commander";
import { callReport, needsArgument, type Report } from "../../documents/report.ts";
import { textOf } from "../../domain/words/phrase.ts";
import { action, examples } from "./action.ts";

/** Makes `command` show a report: its argument, its flags, its help and its action. */
export function showsReport(command: Command, report: Report): Command {
  const { about, argument, flags = {}, whole } = report;
  if (argument) command.argument(needsArgument(report) ? `<${argument}>` : `[${argument}]`);
  for (const [name, [help, value]] of Object.entries(flags)) {
    const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    command.option(value ? `${flag} <${value}>` : flag, help);
  }
  return command
    .description(textOf(about))
    .addHelpText("after", examples(...(report.examples ?? [command.name()])))
    .action(
      action(async ({ args: [typed], options, json, open }) => {
        const given = { ...(json && whole), ...options, ...(argument && { [argument]: typed }) };
        const { result, document, seenByOwner } = await callReport(report, await open(), given);
        await seenByOwner();
        return { json: result, text: document };
      }),
    );
}
