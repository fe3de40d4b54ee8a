import type { Command } from "commander";
import { setThesis } from "../../../desk/thesis/thesis.ts";
import { callReport } from "../../../documents/report.ts";
import { report } from "../../../documents/thesis.ts";
import { badInput } from "../../../domain/errors.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { action } from "../action.ts";
import { showsReport } from "../report-command.ts";
import { thesisOptions } from "../thesis-options.ts";

export function register(program: Command): void {
  thesisOptions(showsReport(program.command("thesis"), report)).action(
    action<{ note?: string; wrongIf?: string[] }>(async ({ args: [symbol], options: { note, wrongIf }, open }) => {
      const desk = await open();
      if (note !== undefined) await setThesis(desk, { symbol, note, wrongIf });
      else if (wrongIf) throw badInput("USAGE", phrase("thesis.needsNote"));
      const { result, document } = await callReport(report, desk, { symbol });
      return { json: result, text: document };
    }),
  );
}
