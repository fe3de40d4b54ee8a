import type { Command } from "commander";
import type * as z from "zod";
import {
  recordCashInLieu,
  recordMerger,
  recordReinvestment,
  recordRename,
  recordReturnOfCapital,
  recordSpinOff,
  recordSplit,
  recordStockDividend,
} from "../../../desk/books/actions.ts";
import { recordCurrency, recordSettlement, SETTLEMENTS } from "../../../desk/books/amend.ts";
import type { Booked } from "../../../desk/books/book.ts";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "../../../desk/books/cash.ts";
import {
  recordOpening,
  recordPrice,
  recordRemoval,
  recordTrade,
  recordTransfer,
} from "../../../desk/books/holdings.ts";
import { reverse } from "../../../desk/books/reverse.ts";
import type { Desk } from "../../../desk/desk.ts";
import { bookedDocument } from "../../../documents/booked.ts";
import { action, examples } from "../action.ts";

const OPTIONS = {
  date: ["--date <date>", "when it happened, as YYYY-MM-DD (default: now)"],
  key: ["--key <key>", "any text; the same key books once"],
  note: ["--note <text>", "a note for the history"],
  replaces: ["--replaces <entries>", "the entries that it corrects, as 12 or 12,13; it takes the first one's date"],
  currency: ["--currency <code>", "its currency; GBp is pence"],
  rate: ["--rate <rate>", "base currency for one of its currency (default: that date's rate)"],
  fee: ["--fee <amount>", "the commission, in the whole currency"],
  ticket: ["--ticket <id>", "the approved ticket that this fills"],
  lots: ["--lots <dates>", "the lots that it took, by purchase date: 2024-03-01,2024-05-02"],
  broker: ["--broker <label>", "where it is held"],
  acquired: ["--acquired <date>", "when it was bought, for the holding period and the rate"],
  withholding: ["--withholding <amount>", "tax withheld from it"],
  symbol: ["--symbol <symbol>", "the holding that it belongs to"],
  kind: ["--kind <kind>", "bond, bill, option, fund or other, for what is no listed share"],
  multiplier: [
    "--multiplier <number>",
    "one unit's worth over its price (default: 100 for an option, 0.01 for a bond)",
  ],
  short: ["--short", "sold short or written, and so owed"],
  quantity: ["--quantity <number>", "how many, where the books cannot tell"],
  cash: ["--cash <amount>", "the cash received, in all"],
  costShare: [
    "--cost-share <percent>",
    "the new shares' part of the cost, as the issuer gives it (default: by market value)",
  ],
  anyway: ["--anyway", "book it though it is far from the market's price"],
} as const;

interface Recording {
  spec: { input: z.ZodObject };
  phrased(desk: Desk, input: never): Promise<Booked>;
}

/** `fixed` is input that the command's name gives. */
type Definition = [usage: string, description: string, example: string, booking: Recording, fixed?: object];

/** Where an argument's name in the help is not the operation's. */
const FIELDS: Record<string, string> = {
  cost: "price",
  entry: "seq",
  old: "symbol",
  parent: "symbol",
  new: "into",
  kind: "as",
};

const fieldOf = (argument: string): string =>
  FIELDS[argument] ?? argument.replace(/-(\w)/, (_, letter) => letter.toUpperCase());

function inputOf(usage: string, args: (string | undefined)[], { replaces, ...options }: { replaces?: string }): object {
  const given = (usage.match(/(?<=[<[])[\w-]+/g) ?? []).map((name, index) => {
    const value = args[index];
    return [name !== "shares" ? fieldOf(name) : /[:：]|-for-/.test(value ?? "") ? "ratio" : "received", value];
  });
  return { ...Object.fromEntries(given), ...options, ...(replaces && { replaces: replaces.split(",") }) };
}

/** A command has an option for each input of its operation that no argument gives. */
function define(parent: Command, [usage, description, example, booking, fixed = {}]: Definition): void {
  const command = parent.command(usage).description(description).addHelpText("after", examples(example));
  const taken = new Set([...(usage.match(/(?<=<)[\w-]+/g) ?? []).map(fieldOf), ...Object.keys(fixed)]);
  for (const [name, [flags, help]] of Object.entries(OPTIONS))
    if (name in booking.spec.input.shape && !taken.has(name)) command.option(flags, help);
  command.action(
    action(async ({ open, args, options }) => {
      // The operation checks its own input.
      const booked = await booking.phrased(await open(), { ...inputOf(usage, args, options), ...fixed } as never);
      return { json: booked, text: () => bookedDocument(booked) };
    }),
  );
}

const RECORDS: Definition[] = [
  [
    "buy <symbol> <quantity> <price>",
    "a buy that you placed yourself",
    "record buy VOD.L 1000 72.5 --currency GBp --fee 5",
    recordTrade,
    { side: "buy", short: undefined, lots: undefined },
  ],
  [
    "sell <symbol> <quantity> <price>",
    "a sell that you placed yourself, or a redemption",
    "record sell VOD.L 1000 72.5 --currency GBp --fee 5",
    recordTrade,
    { side: "sell" },
  ],
  [
    "opening <symbol> <quantity> <cost>",
    "shares you already hold, at their cost per unit; no cash moves",
    "record opening VTI 40 198.20 --acquired 2022-05-02",
    recordOpening,
  ],
  ["price <symbol> <price>", "a price or rate that no feed has", "record price USDCNY=X 7.21", recordPrice],
  [
    "dividend <symbol> <amount> [currency]",
    "a dividend: the whole payment, before tax",
    "record dividend AAPL 24 --withholding 3.60",
    recordIncome,
    { kind: "dividend" },
  ],
  ["interest <amount> [currency]", "interest received", "record interest 12.40", recordIncome, { kind: "interest" }],
  ["fee <amount> [currency]", "a fee apart from any trade", "record fee 7.50", recordFee],
  [
    "exchange <amount> <currency> <to-amount> <to-currency>",
    "a change of currency",
    "record exchange 4700 CNY 1000 AUD",
    recordExchange,
  ],
  ["split <symbol> <ratio>", "a split, as new shares to old", "record split NVDA 10:1 --date 2024-06-10", recordSplit],
  [
    "spin-off <parent> <new> <shares>",
    "shares of a new company, as their number or a ratio",
    "record spin-off GE GEV 1:4 --date 2024-04-02",
    recordSpinOff,
  ],
  [
    "merger <old> [new] [shares]",
    "a merger or buyout, for shares, cash or both",
    "record merger PXD XOM 2.3234:1 --date 2024-05-03",
    recordMerger,
  ],
  ["rename <old> <new>", "a change of ticker", "record rename FB META --date 2022-06-09", recordRename],
  [
    "cash-in-lieu <symbol> <amount>",
    "cash for the fraction of a share that one of those left",
    "record cash-in-lieu GEV 68.40",
    recordCashInLieu,
  ],
  [
    "return-of-capital <symbol> <amount>",
    "a payment that lowers the cost, and is no dividend",
    "record return-of-capital EPD 51.50",
    recordReturnOfCapital,
  ],
  [
    "reinvestment <symbol> <quantity> <amount>",
    "a dividend that bought more shares",
    "record reinvestment VTI 0.137 36.40",
    recordReinvestment,
  ],
  [
    "stock-dividend <symbol> <quantity>",
    "more shares, given for nothing",
    "record stock-dividend TR 3",
    recordStockDividend,
  ],
  [
    "transfer <symbol> <broker>",
    "a move to another of this desk's accounts",
    "record transfer VTI Fidelity",
    recordTransfer,
  ],
  [
    "removal <symbol> <quantity>",
    "shares that left this desk with no sale, such as a gift",
    "record removal VTI 5",
    recordRemoval,
  ],
  [
    "settlement <entry> [kind]",
    `what an unread row was: ${SETTLEMENTS.join(", ")}`,
    "record settlement 12 interest",
    recordSettlement,
  ],
  [
    "currency <symbol> <currency>",
    "correct a holding that was booked in the wrong currency",
    "record currency GOLD CNY",
    recordCurrency,
  ],
  ["reversal <entry>", "undo a mistaken entry, by its number in history", "record reversal 12", reverse],
];

export function register(program: Command): void {
  define(program, ["deposit <amount> [currency]", "book money paid in", "deposit 5000 --date 2024-03-01", deposit]);
  define(program, ["withdraw <amount> [currency]", "book money taken out", "withdraw 250 AUD", withdraw]);
  const record = program
    .command("record")
    .description("book what happened elsewhere: trades, income, corporate actions, prices")
    .addHelpText(
      "after",
      examples("record buy AAPL 10 172.50 --fee 1", "record opening VTI 40 198.20", "record reversal 12"),
    );
  // With their arguments, the names would leave no room to say what each does.
  record.configureHelp({ ...record.configureHelp(), subcommandTerm: (command) => command.name() });
  for (const definition of RECORDS) define(record, definition);
}
