import type { Imported } from "../../desk/import/import.ts";
import { formatMoney, signed } from "../../domain/money/format.ts";
import type { Listed } from "../../domain/statement/statement.ts";
import { plural } from "../../domain/text.ts";
import { blocks, bold, cyan, gainColour, hanging, table, warningLines } from "../../terminal/layout.ts";

const MOST_REASONS = 30;
const MOST_RANGES = 12;

/** "2-5, 9" for lines 2, 3, 4, 5 and 9. */
function ranges(lines: number[]): string {
  const runs: [number, number][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && line <= run[1] + 1) run[1] = line;
    else runs.push([line, line]);
  }
  const shown = runs.slice(0, MOST_RANGES).map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return shown.join(", ") + (runs.length > MOST_RANGES ? ", …" : "");
}

function listing(title: string, rows: Listed[]): string | false {
  const byReason = new Map<string, number[]>();
  for (const { line, reason } of rows) if (!byReason.get(reason)?.push(line)) byReason.set(reason, [line]);
  const lines = [...byReason]
    .slice(0, MOST_REASONS)
    .map(([reason, at]) => hanging("  ", `${at.length > 1 ? "Lines" : "Line"} ${ranges(at)}: ${reason}`));
  const cut = byReason.size > MOST_REASONS || lines.some((line) => line.includes("…"));
  return rows.length > 0 && [bold(title), ...lines, ...(cut ? ["  --json lists them all."] : [])].join("\n");
}

function nextWords({ committed, missing, added, settings }: Imported): string {
  if (added === 0 && settings.length === 0) return "There is nothing new to book.";
  if (committed) return `Booked. See the result with  ${cyan("countersign status")}`;
  return missing.length > 0
    ? "This is a preview. Give those balances and add --commit, or book it without them with --commit --as-is."
    : `This is a preview. Add ${cyan("--commit")} to book it.`;
}

export function importText(file: string, result: Imported): string {
  const { format, from, to, added, duplicates, skipped, cashOnly, cashChange, missing, settings, warnings } = result;
  const cash = Object.entries(cashChange).map(([currency, change]) =>
    gainColour(signed(formatMoney(change, currency))),
  );
  return blocks(
    bold(`${file}: ${format}${from ? `, ${from} to ${to}` : ""}`),
    table(
      ["", ""],
      [
        [result.committed ? "Added" : "To add", plural(added, "row")],
        ["Duplicates", String(duplicates)],
        ["Skipped", String(skipped.length)],
        ...(cash.length > 0 ? [["Cash", cash.join(", ")]] : []),
      ],
    ),
    listing("Only their cash is booked", cashOnly),
    listing("Skipped", skipped),
    settings.length > 0 && [bold("Settings"), ...settings.map((change) => `  ${change}`)].join("\n"),
    missing.length > 0 &&
      [
        bold("Opening balances are missing"),
        "Give what you held before the statement, which is at least this (COST is per share):",
        ...missing.map(({ command }) => `  ${cyan(command)}`),
      ].join("\n"),
    warningLines(warnings),
    nextWords(result),
  );
}
