import * as z from "zod";
import { symbolField } from "../../domain/fields.ts";
import { dailyCloses } from "../../domain/ledger/daily-closes.ts";
import { deepestFall, growthIndex, shadowValues, xirr, yearly } from "../../domain/ledger/returns.ts";
import { orNull } from "../../domain/market/statistics.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec, type Numeric } from "../../domain/money/decimal.ts";
import { type Maybe, minus } from "../../domain/money/unknown.ts";
import { dayNumber, dayOf } from "../../domain/time.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { operation } from "../operation.ts";
import { maybeDecimal } from "../shapes.ts";
import { booksSoFar } from "./history.ts";
import { readPastMarket } from "./past-market.ts";

const MAX_POINTS = 400;

export const performance = operation(
  {
    name: "performance",
    about: "Time-weighted return, XIRR, profit and drawdown, beside the same cash flows put into a benchmark.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({ benchmark: symbolField.optional() }),
    output: z.looseObject({ twr: z.number().nullable(), xirr: z.number().nullable(), profit: maybeDecimal }),
  },
  async (desk, asked) => {
    const { account } = await lookAtAccount(desk);
    const { currency, equity } = account;
    const symbol = asked.benchmark ?? desk.settings.benchmark;
    const entries = await booksSoFar(desk);
    const market = await readPastMarket(desk, entries, symbol);
    const { closes, netFlow } = dailyCloses(entries, market, dayNumber(account.day));
    const [first, last] = [closes[0], closes.at(-1)];
    // The last close is the one that `status` shows, so the two never disagree.
    if (last) last.equity = equity === null ? Number.NaN : Number(equity);

    const money = (amount: Numeric = Number.NaN): Maybe =>
      dec(amount).isFinite() ? toCents(amount, currency).toString() : null;
    const index = growthIndex(closes);
    const growth = index.at(-1) ?? Number.NaN;
    const days = first && last ? last.day - first.day : 0;
    const shadow = shadowValues(closes, market.benchmark);
    const [netDeposits, shadowEquity] = [money(netFlow), money(shadow.at(-1))];
    const every = Math.ceil(closes.length / MAX_POINTS);
    const cases: [boolean, string][] = [
      [
        market.unfed.length > 0,
        `No feed has past prices of ${market.unfed.join(", ")}, so the prices in your books stand in.`,
      ],
      [
        last !== undefined && Number.isNaN(growth),
        "A price or rate is missing on a day that counts, so the return is unknown.",
      ],
      [last !== undefined && shadowEquity === null, `The benchmark ${symbol} has no prices for this period.`],
      [
        market.benchmarkEnded !== null,
        `The prices of the benchmark ${symbol} end on ${market.benchmarkEnded}, so it stands still from then.`,
      ],
    ];
    return {
      currency,
      from: first ? dayOf(first.day) : null,
      to: account.day,
      days,
      equity,
      netDeposits,
      profit: minus(equity, netDeposits),
      twr: orNull(growth - 1),
      /** Less than a year is not made to look like one. */
      twrYearly: days >= 365 ? orNull(yearly(growth, days)) : null,
      xirr: orNull(xirr(closes)),
      maxDrawdown: Number.isNaN(growth) ? null : deepestFall(index),
      benchmark: {
        symbol,
        equity: shadowEquity,
        profit: minus(shadowEquity, netDeposits),
        twr: first && last ? orNull(market.benchmark(last.day) / market.benchmark(first.day) - 1) : null,
      },
      series: closes.flatMap(({ day, equity: value }, at) =>
        at === 0 || (closes.length - 1 - at) % every === 0
          ? { day: dayOf(day), equity: money(value), benchmark: money(shadow[at]) }
          : [],
      ),
      warnings: cases.flatMap(([applies, warning]) => (applies ? warning : [])),
    };
  },
);
