import * as z from "zod";
import { badInput } from "../../domain/errors.ts";
import { dayField, symbolField, wholeNumber } from "../../domain/fields.ts";
import { aFew, unsettledCautions, valuationCautions } from "../../domain/ledger/cautions.ts";
import { dailyCloses, unlistedSymbols } from "../../domain/ledger/daily-closes.ts";
import { underLatestNames } from "../../domain/ledger/latest-names.ts";
import { type Close, closesBetween, growthIndex, shadowValues, xirr, yearly } from "../../domain/ledger/returns.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { deepestFall } from "../../domain/market/drawdown.ts";
import { orNull } from "../../domain/market/statistics.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec, type Numeric } from "../../domain/money/decimal.ts";
import { type Maybe, minus, total } from "../../domain/money/unknown.ts";
import { dayNumber, dayOf } from "../../domain/time.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { operation } from "../operation.ts";
import { maybeDecimal } from "../shapes.ts";
import { booksSoFar } from "./history.ts";
import { readPastMarket } from "./past-market.ts";

type Market = Awaited<ReturnType<typeof readPastMarket>>;

function benchmarkReturn(closes: readonly Close[], market: Market): number | null {
  const [first, last] = [closes[0], closes.at(-1)];
  return first && last ? orNull(market.benchmark(last.day) / market.benchmark(first.day) - 1) : null;
}

/** Each calendar year's closes, from the close of the year before. */
function byYear(closes: readonly Close[]): [year: number, closes: Close[]][] {
  const [first, last] = [closes[0], closes.at(-1)].map((close) => close && Number(dayOf(close.day).slice(0, 4)));
  if (!first || !last) return [];
  return Array.from({ length: last - first + 1 }, (_, index) => first + index).map((year) => [
    year,
    closesBetween(closes, dayNumber(`${year - 1}-12-31`), dayNumber(`${year}-12-31`)),
  ]);
}

const profitOf = (closes: readonly Close[]): number =>
  closes.reduce((left, { flow }) => left - flow, closes.at(-1)?.equity ?? 0);

function marketWarnings(market: Market, symbol: string, closes: readonly Close[], growth: number): Text[] {
  const { unfed, benchmarkEnded } = market;
  const debt = closes.find(({ equity }) => equity < 0);
  const unknown = debt ? phrase("performance.inDebt", { day: dayOf(debt.day) }) : phrase("performance.unpriced");
  return [
    unfed.length > 0 && phrase("performance.unfed", { symbols: aFew(unfed) }),
    closes.length > 0 && (Number.isNaN(growth) || (growth === 0 && debt)) && unknown,
    closes.length > 0 && benchmarkReturn(closes, market) === null && phrase("performance.noBenchmark", { symbol }),
    benchmarkEnded !== null && phrase("performance.benchmarkEnded", { symbol, day: benchmarkEnded }),
    ...market.notes,
  ].flatMap((warning) => warning || []);
}

export const performance = operation(
  {
    name: "performance",
    about:
      "Time-weighted return, XIRR, profit and drawdown, in all, by year and by holding, beside the same cash flows put into a benchmark.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({
      benchmark: symbolField.optional(),
      from: dayField.optional(),
      /** The most that `series` holds. */
      points: wholeNumber(2, 1e5).default(400),
    }),
    output: z.looseObject({ twr: z.number().nullable(), xirr: z.number().nullable(), profit: maybeDecimal }),
  },
  async (desk, asked) => {
    const { account, valuation, state } = await lookAtAccount(desk);
    const { currency, equity, day: today } = account;
    if (asked.from && asked.from > today)
      throw badInput("BAD_INPUT", phrase("performance.fromFuture", { from: asked.from, today }));
    const symbol = asked.benchmark ?? desk.settings.benchmark;
    const named = underLatestNames(await booksSoFar(desk));
    const market = await readPastMarket(desk, named, symbol);
    const from = asked.from ? dayNumber(asked.from) : null;
    const opened = dayNumber(state.opened ? marketDay(state.opened.effectiveAt) : today);
    const values = new Map(valuation.positions.map((held) => [held.symbol, Number(held.baseValue ?? Number.NaN)]));
    const past = dailyCloses(
      named.entries,
      market,
      { opened, from, today: dayNumber(today) },
      (name) => values.get(name) ?? 0,
    );
    // The last close is the one that `status` shows, so the two never disagree.
    Object.assign(past.closes.at(-1) ?? {}, { equity: Number(equity ?? Number.NaN) });
    const closes = from === null ? past.closes : closesBetween(past.closes, from);
    const [first, last] = [closes[0], closes.at(-1)];

    const money = (amount: Numeric = Number.NaN): Maybe =>
      dec(amount).isFinite() ? toCents(amount, currency).toString() : null;
    const index = growthIndex(closes);
    const growth = index.at(-1) ?? Number.NaN;
    const days = first && last ? last.day - first.day : 0;
    const shadow = shadowValues(closes, market.benchmark);
    const [startEquity, netDeposits, unexplained] = [
      money(first?.day === from ? first.equity : 0),
      money(past.netFlow),
      money(past.unexplained),
    ];
    const putIn = total([startEquity, netDeposits, unexplained]);
    const [profit, shadowEquity] = [minus(equity, putIn), money(shadow.at(-1))];
    const holdings = past.holdings
      .toSorted((a, b) => (b.profit || 0) - (a.profit || 0) || (a.symbol < b.symbol ? -1 : 1))
      .map((held) => ({
        symbol: held.symbol,
        held: values.has(held.symbol),
        profit: money(held.profit),
        twr: orNull(held.growth - 1),
      }));
    const unlisted = new Set(unlistedSymbols(named.entries));
    const closedUnlisted = holdings.flatMap((each) => (!each.held && unlisted.has(each.symbol) ? each.symbol : []));
    const every = Math.ceil(closes.length / asked.points);
    return {
      currency,
      from: first ? dayOf(first.day) : null,
      to: today,
      days,
      equity,
      /** What the account was worth at the close of `--from`. */
      startEquity,
      netDeposits,
      /** The cash of rows that were not understood, which is no gain or loss. */
      unexplained,
      profit,
      twr: orNull(growth - 1),
      /** Less than a year is not made to look like one. */
      twrYearly: days >= 365 ? orNull(yearly(growth, days)) : null,
      xirr: orNull(xirr(closes)),
      maxDrawdown: Number.isNaN(growth) ? null : deepestFall(Float64Array.from([1, ...index])),
      benchmark: {
        symbol,
        equity: shadowEquity,
        profit: minus(shadowEquity, putIn),
        twr: benchmarkReturn(closes, market),
      },
      years: byYear(closes).map(([year, within]) => ({
        year,
        profit: money(profitOf(within)),
        twr: orNull((growthIndex(within).at(-1) ?? Number.NaN) - 1),
        benchmark: benchmarkReturn(within, market),
      })),
      holdings,
      /** The profit that belongs to no holding: interest, fees, and what foreign cash gained. */
      cashProfit: minus(profit, total(holdings.map((held) => held.profit))),
      series: closes.flatMap(({ day, equity: value }, at) =>
        at === 0 || (closes.length - 1 - at) % every === 0
          ? { day: dayOf(day), equity: money(value), benchmark: money(shadow[at]) }
          : [],
      ),
      warnings: [
        ...marketWarnings(market, symbol, closes, growth),
        ...valuationCautions(valuation.positions),
        ...(closedUnlisted.length > 0 ? [phrase("performance.stoodAtCost", { symbols: aFew(closedUnlisted) })] : []),
        ...unsettledCautions(state.books),
      ],
    };
  },
);
