import type { Command } from "commander";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { history, lots } from "../../../desk/books/history.ts";
import { log, verifyJournal } from "../../../desk/journal/log.ts";
import { OPENING_TIME } from "../../../domain/ledger/entries.ts";
import { formatMoney, signed } from "../../../domain/money/format.ts";
import type { Maybe } from "../../../domain/money/unknown.ts";
import { plural } from "../../../domain/text.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { blocks, dim, gainColour, table, warningLines } from "../../../terminal/layout.ts";
import { action, examples } from "../action.ts";

const moreThanShown = ({ total, entries }: { total: number; entries: unknown[] }): string | false =>
  total > entries.length && dim(`The last ${entries.length} of ${total}. --limit shows more.`);

const gain = (amount: Maybe, currency: string): string => gainColour(signed(formatMoney(amount, currency)));

function lotsText({ lots: held, sales, method }: Awaited<ReturnType<typeof lots>>, base: string): string {
  const showsTerm = base === "USD";
  const heldRows = held.map((lot) => [
    ...[lot.symbol, lot.acquired, lot.quantity, formatMoney(lot.cost, lot.currency), gain(lot.gain, lot.currency)],
    ...(showsTerm
      ? [lot.daysToLongTerm === 0 ? "long-term" : `long-term in ${plural(lot.daysToLongTerm, "day")}`]
      : []),
  ]);
  const soldRows = sales.map((sale) => [
    sale.symbol,
    sale.day,
    sale.quantity,
    formatMoney(sale.proceeds, sale.currency),
    gain(sale.baseGain, base),
  ]);
  return blocks(
    held.length > 0
      ? table(["Held", "Acquired", ">Quantity", ">Cost", ">Gain", ...(showsTerm ? ["US term"] : [])], heldRows)
      : "No lots are held.",
    sales.length > 0 && table(["Sold", "Date", ">Quantity", ">Proceeds", ">Realized"], soldRows),
    dim(`Sales take lots by the ${method} method. This is no tax advice.`),
  );
}

export function register(program: Command): void {
  program
    .command("history [symbol]")
    .description("show the books: trades, cash, income and splits")
    .option("--limit <count>", "how many of the latest entries (default: 100, or all with --json)")
    .addHelpText("after", examples("history", "history AAPL --limit 10"))
    .action(
      action(async ({ args: [symbol], options, json, open }) => {
        const result = spoken(
          await callFresh(history, await open(), { symbol, ...(json && { limit: 1e7 }), ...options }),
        );
        const rows = result.entries.map(({ seq, date, summary }) => [String(seq), date ?? "opening", summary]);
        return {
          json: result,
          text: () =>
            blocks(
              rows.length > 0 ? table([">Entry", "Date", "What"], rows) : "Nothing is booked yet.",
              moreThanShown(result),
            ),
        };
      }),
    );

  program
    .command("lots [symbol]")
    .description("show the lots you hold, and what past sales realized")
    .addHelpText("after", examples("lots AAPL"))
    .action(
      action(async ({ args: [symbol], open }) => {
        const desk = await open();
        const result = spoken(await callFresh(lots, desk, { symbol }));
        return { json: result, text: () => lotsText(result, desk.settings.currency) };
      }),
    );

  program
    .command("log")
    .description("show the audit trail, or check its hash chain")
    .option("--verify", "check every line, and name the first bad one")
    .option("--limit <count>", "how many of the latest entries (default: 50, or all with --json)")
    .addHelpText("after", examples("log", "log --verify"))
    .action(
      action<{ verify?: true; limit?: string }>(async ({ options: { verify, limit }, json, open }) => {
        const desk = await open();
        if (verify) {
          const result = await verifyJournal(desk, {});
          const unfinished =
            result.unfinishedBytes > 0
              ? ["An unfinished write follows. It was never booked, and the next change sets it aside."]
              : [];
          const whole = `The journal is whole: ${plural(result.entries, "entry", "entries")}, ending in ${result.head}`;
          return { json: result, text: () => blocks(whole, warningLines(unfinished)) };
        }
        const result = await log(desk, { limit: limit ?? (json ? 1e7 : undefined) });
        const when = (at: string): string => (at === OPENING_TIME ? "opening" : at.slice(0, 16).replace("T", " "));
        const rows = result.entries.map(({ seq, effectiveAt, summary }) => [
          String(seq),
          when(effectiveAt),
          summary.replace(/\s+/g, " "),
        ]);
        return {
          json: result,
          text: () => blocks(table([">Entry", "Time (UTC)", "What"], rows), moreThanShown(result)),
        };
      }),
    );
}
