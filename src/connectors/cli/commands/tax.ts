import type { Command } from "commander";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { tax } from "../../../desk/tax/tax.ts";
import { report } from "../../../documents/tax.ts";
import { form8949 } from "../../../domain/tax/form-8949.ts";
import { documentOf, paragraph, warningsOf } from "../../../domain/words/document.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { action } from "../action.ts";
import { showsReport } from "../report-command.ts";
import { saveCsv } from "../save-csv.ts";

export function register(program: Command): void {
  showsReport(program.command("tax"), report)
    .option("--csv [file]", "write the sales in Form 8949's columns, to a new file or to standard output")
    .action(
      action<{ csv?: string | true; year?: string; household?: true }>(
        async ({ options: { csv: file, ...asked }, open, json }) => {
          const desk = await open();
          const result = await callFresh(tax, desk, asked);
          if (!file) return { json: result, text: () => report.document(result, desk, { household: false }) };
          const { asText, writeTable } = await import("../../../adapters/tables/write-table.ts");
          const csv = writeTable(form8949(result.sales, asText));
          if (file !== true) {
            await saveCsv(desk, file, csv);
            const written = paragraph(phrase("export.written", { count: result.sales.length, file }));
            return { json: { ...result, file }, text: () => documentOf(written, warningsOf(result.warnings)) };
          }
          if (json) return { json: { ...result, csv }, text: () => "" };
          process.stdout.write(csv);
          for (const warning of result.warnings) desk.notify(warning);
          return undefined;
        },
      ),
    );
}
