import type { Command } from "commander";
import { parseInput } from "../../../desk/operation.ts";
import { setThesis } from "../../../desk/thesis/thesis.ts";
import { callReport } from "../../../documents/report.ts";
import { report } from "../../../documents/thesis.ts";
import { action } from "../action.ts";
import { showsReport } from "../report-command.ts";
import { thesisOptions } from "../thesis-options.ts";

export function register(program: Command): void {
  thesisOptions(showsReport(program.command("thesis"), report)).action(
    action<{ note?: string; wrongIf?: string[] }>(async ({ args: [symbol], options, open }) => {
      const desk = await open();
      if (Object.keys(options).length > 0)
        await setThesis(desk, parseInput(setThesis.spec.input, { symbol, ...options }));
      const { result, document } = await callReport(report, desk, { symbol });
      return { json: result, text: document };
    }),
  );
}
