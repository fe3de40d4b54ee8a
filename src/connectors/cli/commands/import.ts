import type { Command } from "commander";
import { readBytes } from "../../../adapters/tables/read-text.ts";
import { keepOutOfGit } from "../../../desk/setup/git-ignore.ts";
import { importDocument, importsDocument, undoneDocument } from "../../../documents/import.ts";
import { badInput } from "../../../domain/errors.ts";
import { documentOf, paragraph } from "../../../domain/words/document.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { action, examples } from "../action.ts";
import { saveCsv } from "../save-csv.ts";

const MAX_MEGABYTES = 50;

interface ImportOptions {
  commit?: boolean;
  dateOrder?: "mdy" | "dmy";
  currency?: string;
  account?: string;
  symbol?: string[];
  parent?: string[];
  asIs?: boolean;
  undo?: string;
  list?: boolean;
}

function pairsOf(flag: string, pairs: string[]): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, from, to] = /^(.+?(?:=[FX])?)=(.+)$/i.exec(pair) ?? [];
      if (from && to) return [from.trim(), to];
      throw badInput("USAGE", phrase(flag === "--symbol" ? "import.symbolUsage" : "import.parentUsage", { pair }));
    }),
  );
}

const collect = (pair: string, pairs: string[] = []): string[] => [...pairs, pair];

export function register(program: Command): void {
  program
    .command("import [file]")
    .description("preview or book a broker's statement or list of positions, a plain CSV, or openInvest's files")
    .option("--commit", "book it, in one transaction")
    .option("--date-order <mdy|dmy>", "whether 04/10/2025 has the month or the day first")
    .option("--currency <code>", "the currency of rows that name none (default: their symbol's, or the desk's)")
    .option("--account <name>", "keep this account apart from another at the same broker")
    .option("--symbol <old=new>", "give a ticker to a symbol, ISIN, CUSIP or fund's name; may be repeated", collect)
    .option("--parent <new=old>", "the company that spun a new one off; may be repeated", collect)
    .option("--as-is", "go ahead though cash or shares would then be missing")
    .option("--undo <id>", "take back an import; with a file, import that in its place")
    .option("--list", "show the imports that stand, with their ids")
    .addHelpText(
      "after",
      examples("import schwab.csv", "import trades.csv --date-order dmy --commit", "import --undo 3"),
    )
    .action(
      action<ImportOptions>(async ({ args: [file], options: { symbol = [], parent = [], list, ...options }, open }) => {
        if (file === undefined || list) {
          const { listImports, undoImport } = await import("../../../desk/import/undo.ts");
          if (list) {
            const listed = await listImports.phrased(await open(), {});
            return { json: listed, text: () => importsDocument(listed) };
          }
          if (options.undo === undefined) throw badInput("USAGE", phrase("import.usage"));
          const undone = await undoImport.phrased(await open(), { id: options.undo, asIs: options.asIs });
          return { json: undone, text: () => undoneDocument(undone) };
        }
        const { importStatement } = await import("../../../desk/import/import.ts");
        const [desk, bytes] = [await open(), await readBytes(file, MAX_MEGABYTES)];
        await keepOutOfGit(desk, file);
        const result = await importStatement.phrased(desk, {
          ...options,
          symbols: pairsOf("--symbol", symbol),
          parents: pairsOf("--parent", parent),
          file,
          bytes,
        });
        if (result.committed && result.settings.length > 0) await (await open()).afterChange();
        return { json: result, text: () => importDocument(file, result) };
      }),
    );

  program
    .command("export [file]")
    .description("write the books as a plain CSV, to a new file or to standard output")
    .addHelpText("after", examples("export books.csv", "export > books.csv"))
    .action(
      action(async ({ args: [file], open, json }) => {
        const { exportBooks } = await import("../../../desk/import/export.ts");
        const desk = await open();
        const { rows, csv } = await exportBooks(desk, {});
        if (file) {
          await saveCsv(desk, file, csv);
          return {
            json: { rows, file },
            text: () => documentOf(paragraph(phrase("export.written", { count: rows, file }))),
          };
        }
        if (json) return { json: { rows, csv }, text: () => "" };
        process.stdout.write(csv);
        return undefined;
      }),
    );
}
