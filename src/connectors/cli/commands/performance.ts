import type { Command } from "commander";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { performance } from "../../../desk/books/performance.ts";
import { formatMoney, formatShare, signed } from "../../../domain/money/format.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { blocks, dim, gainColour, table, warningLines, wrap } from "../../../terminal/layout.ts";
import { action, examples } from "../action.ts";

const change = (share: number | null): string => gainColour(signed(formatShare(share)));

const DIFFERENCE =
  "The time-weighted return scores the investments, whenever money came and went. XIRR and profit score your money, so they weigh the times when most was in. That is why one can show a gain and the others a loss.";

function performanceText(result: Awaited<ReturnType<typeof performance>>): string {
  const { benchmark, currency } = result;
  if (result.from === null) return "Nothing is booked yet.";
  if (result.days === 0 && result.profit === "0")
    return `The books began today, at ${formatMoney(result.equity, currency)}, so there is no return yet.\nGains from before today are left out here, and "countersign status" shows them.`;
  const rows = [
    [`Paid in, net (${currency})`, formatMoney(result.netDeposits), formatMoney(result.netDeposits)],
    ["Worth now", formatMoney(result.equity), formatMoney(benchmark.equity)],
    ["Profit", ...[result, benchmark].map(({ profit }) => gainColour(signed(formatMoney(profit))))],
    ["Time-weighted return", change(result.twr), change(benchmark.twr)],
    ...(result.twrYearly === null ? [] : [["  a year", change(result.twrYearly)]]),
    [result.days < 365 ? "XIRR, stretched to a year" : "XIRR, a year", change(result.xirr)],
    ["Deepest fall", change(result.maxDrawdown)],
  ];
  return blocks(
    table([`${result.from} to ${result.to}`, ">You", `>All in ${benchmark.symbol}`], rows),
    wrap(DIFFERENCE, 80).map(dim).join("\n"),
    warningLines(result.warnings),
  );
}

export function register(program: Command): void {
  program
    .command("performance")
    .description("show your returns, beside the same money put into a benchmark")
    .option("--benchmark <symbol>", 'what to compare with (default: "benchmark" in desk.md)')
    .addHelpText("after", examples("performance", "performance --benchmark QQQ"))
    .action(
      action(async ({ options, open }) => {
        const result = spoken(await callFresh(performance, await open(), options));
        return { json: result, text: () => performanceText(result) };
      }),
    );
}
