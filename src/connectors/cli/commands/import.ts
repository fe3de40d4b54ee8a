import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import { readText } from "../../../adapters/tables/read-text.ts";
import { badInput, messageOf } from "../../../domain/errors.ts";
import { plural } from "../../../domain/text.ts";
import { printable } from "../../../terminal/layout.ts";
import { action, examples } from "../action.ts";
import { importText } from "../import-text.ts";

const MAX_MEGABYTES = 50;

interface ImportOptions {
  commit?: boolean;
  dateOrder?: "mdy" | "dmy";
  currency?: string;
  account?: string;
  symbol?: string[];
  asIs?: boolean;
}

function renaming(pair: string): [string, string] {
  const [, from, to] = /^(.+?(?:=[FX])?)=(.+)$/i.exec(pair) ?? [];
  if (from && to) return [from.trim(), to];
  throw badInput("USAGE", `--symbol is "${pair}". Give the file's name and yours, as in VWCE=VWCE.DE.`);
}

function save(file: string, csv: string): void {
  try {
    // Excel takes a file for UTF-8 only if it starts with this mark.
    writeFileSync(file, /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv, { flag: "wx" });
  } catch (error) {
    throw badInput("CANNOT_WRITE", `${file} was not written, and export never overwrites a file. ${messageOf(error)}`);
  }
}

export function register(program: Command): void {
  program
    .command("import <file>")
    .description("preview or book a broker's statement, a plain CSV, or openInvest's files")
    .option("--commit", "book it, in one transaction")
    .option("--date-order <mdy|dmy>", "whether 04/10/2025 has the month or the day first")
    .option("--currency <code>", "the currency of rows that name none (default: the desk's)")
    .option("--account <name>", "keep this account apart from another at the same broker")
    .option("--symbol <old=new>", "rename a symbol; may be repeated", (pair, pairs: string[] = []) => [...pairs, pair])
    .option("--as-is", "book it though opening balances are missing")
    .addHelpText("after", examples("import schwab.csv", "import trades.csv --date-order dmy --commit"))
    .action(
      action<ImportOptions>(async ({ args: [file], options: { symbol = [], ...options }, open }) => {
        const { importStatement } = await import("../../../desk/import/import.ts");
        const symbols = Object.fromEntries(symbol.map(renaming));
        const result = await importStatement(await open(), {
          ...options,
          symbols,
          file,
          text: await readText(file, MAX_MEGABYTES),
        });
        if (result.committed && result.settings.length > 0) await (await open()).afterChange();
        return { json: result, text: () => importText(file, result) };
      }),
    );

  program
    .command("export [file]")
    .description("write the books as a plain CSV, to a new file or to standard output")
    .addHelpText("after", examples("export books.csv", "export > books.csv"))
    .action(
      action(async ({ args: [file], open, json }) => {
        const { exportBooks } = await import("../../../desk/import/export.ts");
        const { rows, csv } = await exportBooks(await open(), {});
        if (file) {
          save(file, csv);
          return { json: { rows, file }, text: () => `Wrote ${plural(rows, "row")} to ${file}.` };
        }
        if (json) return { json: { rows, csv }, text: () => "" };
        // A file gets the notes exactly as they are.
        process.stdout.write(process.stdout.isTTY ? printable(csv) : csv);
        return undefined;
      }),
    );
}
