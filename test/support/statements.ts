import { importStatement } from "../../src/desk/import/import.ts";
import { effectiveEntries } from "../../src/domain/ledger/entries.ts";
import { dec } from "../../src/domain/money/decimal.ts";
import { dayOf } from "../../src/domain/time.ts";
import { barsOf } from "./bars.ts";
import { testDesk } from "./desk.ts";

export const manualDesk = async (more = {}) => (await testDesk({ broker: "manual", day: "2025-12-31", ...more })).desk;

export const preview = (desk, text, options = {}) => importStatement(desk, { text, ...options });

export const commit = (desk, text, options = {}) => importStatement(desk, { text, commit: true, ...options });

export const booksOf = async (desk) => (await desk.journal.read()).books;

/** `{USD: "12.5", ACME: "10 for 1001"}`: cash that is not zero, and each holding's quantity and cost. */
export async function balances(desk) {
  const { cash, positions } = await booksOf(desk);
  return Object.fromEntries([
    ...Object.entries(cash).filter(([, amount]) => amount !== "0"),
    ...Object.values(positions).map(({ symbol, quantity, cost }) => [
      symbol,
      `${quantity} for ${dec(cost).toDecimalPlaces(6)}`,
    ]),
  ]);
}

export const rowsCounted = ({ added, duplicates, skipped }) => added + duplicates + skipped.length;

export const linesOf = (listed) => listed.map(({ line }) => line);

export const schwab = (...rows) =>
  ["Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount", ...rows].join("\n");

export const plain = (...rows) => ["date,type,symbol,quantity,price,amount,fee,currency", ...rows].join("\n");

/** Closes for the first half of 2024, which hold from each of the given days until the next. */
export function stepBars(steps) {
  const days = Array.from(barsOf(Array(124).fill(1), { end: "2024-06-28" }).days, dayOf);
  const closes = days.flatMap((day) => Object.entries(steps).findLast(([from]) => from <= day)?.[1] ?? []);
  return barsOf(closes, { end: "2024-06-28" });
}

/** A hand-kept desk on 2024-06-28. `prices` gives each symbol a close, or its `stepBars`. */
export function deskWith(prices = {}, more = {}) {
  const market = Object.entries({ SPY: 500, ...prices }).map(([symbol, steps]) => [
    symbol,
    stepBars(typeof steps === "number" ? { "2024-01-02": steps } : steps),
  ]);
  return manualDesk({ day: "2024-06-28", market: Object.fromEntries(market), ...more });
}

/** Each lot as "ACME 10 for 1001 on 2024-01-03". */
export async function lotsOf(desk) {
  return Object.values((await booksOf(desk)).positions)
    .flatMap(({ symbol, lots }) =>
      lots.map((lot) => `${symbol} ${lot.quantity} for ${dec(lot.cost).toDecimalPlaces(2)} on ${lot.day}`),
    )
    .sort();
}

export const realized = async (desk) => Number(Number((await booksOf(desk)).realizedGain ?? Number.NaN).toFixed(2));

export const typesIn = async (desk) => effectiveEntries(await desk.journal.entries()).map(({ type }) => type);
