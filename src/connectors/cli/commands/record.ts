import type { Command } from "commander";
import type { Booked } from "../../../desk/books/book.ts";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "../../../desk/books/cash.ts";
import { recordOpening, recordPrice, recordSplit, recordTrade } from "../../../desk/books/holdings.ts";
import { reverse } from "../../../desk/books/reverse.ts";
import type { Desk } from "../../../desk/desk.ts";
import { bookedDocument } from "../../../documents/booked.ts";
import { action, type Call, examples } from "../action.ts";

const OPTIONS = {
  date: ["--date <date>", "when it happened, as YYYY-MM-DD (default: now)"],
  key: ["--key <key>", "any text; the same key books once"],
  note: ["--note <text>", "a note for the history"],
  currency: ["--currency <code>", "its currency; GBp is pence"],
  rate: ["--rate <rate>", "base currency for one of its currency (default: that date's rate)"],
  fee: ["--fee <amount>", "the commission, in the whole currency"],
  ticket: ["--ticket <id>", "the approved ticket that this fills"],
  broker: ["--broker <label>", "where it is held"],
  acquired: ["--acquired <date>", "when it was bought, for the holding period and the rate"],
  withholding: ["--withholding <amount>", "tax withheld from it"],
  symbol: ["--symbol <symbol>", "the holding that it belongs to"],
} as const;

function define(
  parent: Command,
  [usage, description, example]: [usage: string, description: string, example: string],
  options: (keyof typeof OPTIONS)[],
  perform: (desk: Desk, args: Call<object>["args"], options: object) => Promise<Booked>,
): void {
  const command = parent.command(usage).description(description).addHelpText("after", examples(example));
  for (const name of [...options, "key", "note"] as const) command.option(OPTIONS[name][0], OPTIONS[name][1]);
  command.action(
    action(async (call) => {
      const booked = await perform(await call.open(), call.args, call.options);
      return { json: booked, text: () => bookedDocument(booked) };
    }),
  );
}

export function register(program: Command): void {
  const cash = ["currency", "rate", "date"] as const;
  define(
    program,
    ["deposit <amount> [currency]", "book money paid in", "deposit 5000 --date 2024-03-01"],
    [...cash],
    (desk, [amount, currency], options) => deposit.phrased(desk, { amount, currency, ...options }),
  );
  define(
    program,
    ["withdraw <amount> [currency]", "book money taken out", "withdraw 250 AUD"],
    [...cash],
    (desk, [amount, currency], options) => withdraw.phrased(desk, { amount, currency, ...options }),
  );

  const record = program
    .command("record")
    .description("book what happened elsewhere: trades, income, splits, prices")
    .addHelpText(
      "after",
      examples("record buy AAPL 10 172.50 --fee 1", "record opening VTI 40 198.20", "record reversal 12"),
    );
  for (const side of ["buy", "sell"] as const) {
    define(
      record,
      [
        `${side} <symbol> <quantity> <price>`,
        `a ${side} that you placed yourself`,
        `record ${side} VOD.L 1000 72.5 --currency GBp --fee 5`,
      ],
      ["fee", "ticket", "broker", ...cash],
      (desk, [symbol, quantity, price], options) =>
        recordTrade.phrased(desk, { side, symbol, quantity, price, ...options }),
    );
  }
  define(
    record,
    [
      "opening <symbol> <quantity> <cost>",
      "shares you already hold, at their cost per unit; no cash moves",
      "record opening VTI 40 198.20 --acquired 2022-05-02",
    ],
    ["acquired", "broker", ...cash],
    (desk, [symbol, quantity, price], options) => recordOpening.phrased(desk, { symbol, quantity, price, ...options }),
  );
  define(
    record,
    ["price <symbol> <price>", "a price or rate that no feed has", "record price USDCNY=X 7.21"],
    ["currency", "date"],
    (desk, [symbol, price], options) => recordPrice.phrased(desk, { symbol, price, ...options }),
  );
  define(
    record,
    ["split <symbol> <ratio>", "a split, as new shares to old", "record split NVDA 10:1 --date 2024-06-10"],
    ["date"],
    (desk, [symbol, ratio], options) => recordSplit.phrased(desk, { symbol, ratio, ...options }),
  );
  define(
    record,
    [
      "dividend <symbol> <amount> [currency]",
      "a dividend: the whole payment, before tax",
      "record dividend AAPL 24 --withholding 3.60",
    ],
    ["withholding", ...cash],
    (desk, [symbol, amount, currency], options) =>
      recordIncome.phrased(desk, { kind: "dividend", symbol, amount, currency, ...options }),
  );
  define(
    record,
    ["interest <amount> [currency]", "interest received", "record interest 12.40"],
    ["withholding", ...cash],
    (desk, [amount, currency], options) =>
      recordIncome.phrased(desk, { kind: "interest", amount, currency, ...options }),
  );
  define(
    record,
    ["fee <amount> [currency]", "a fee apart from any trade", "record fee 7.50"],
    ["symbol", ...cash],
    (desk, [amount, currency], options) => recordFee.phrased(desk, { amount, currency, ...options }),
  );
  define(
    record,
    ["exchange <amount> <currency> <received> <into>", "a change of currency", "record exchange 4700 CNY 1000 AUD"],
    ["date"],
    (desk, [amount, currency, toAmount, toCurrency], options) =>
      recordExchange.phrased(desk, { amount, currency, toAmount, toCurrency, ...options }),
  );
  define(
    record,
    ["reversal <entry>", "undo a mistaken entry, by its number in history", "record reversal 12"],
    [],
    (desk, [seq], options) => reverse.phrased(desk, { seq, ...options }),
  );
}
