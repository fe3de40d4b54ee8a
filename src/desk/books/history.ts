import * as z from "zod";
import { symbolField, wholeNumber } from "../../domain/fields.ts";
import { EMPTY_BOOKS } from "../../domain/ledger/books.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { type BookEntry, dayOfEntry, effectiveEntries, OPENING_TIME } from "../../domain/ledger/entries.ts";
import { foldBooks } from "../../domain/ledger/fold.ts";
import type { Sale } from "../../domain/ledger/posting.ts";
import { heldLot } from "../../domain/ledger/sale-preview.ts";
import { toCents } from "../../domain/money/currency.ts";
import { minus, times } from "../../domain/money/unknown.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { entriesThen } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";

/** The entries that count at the desk's time, in the order the books take them. */
export const booksSoFar = async (desk: Desk): Promise<BookEntry[]> => effectiveEntries(await entriesThen(desk));

const rows = z.array(z.looseObject({}));

export const history = operation(
  {
    name: "history",
    about: "The latest entries of the books, oldest first: trades, cash, income and splits.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({ symbol: symbolField.optional(), limit: wholeNumber(1, 1e7).default(100) }),
    output: z.looseObject({ entries: rows, total: z.number() }),
  },
  async (desk, { symbol, limit }) => {
    const entries = (await booksSoFar(desk)).filter(
      (entry) => !symbol || ("symbol" in entry && entry.symbol === symbol),
    );
    return {
      total: entries.length,
      entries: entries.slice(-limit).map((entry) => ({
        ...entry,
        date: entry.effectiveAt === OPENING_TIME ? null : dayOfEntry(entry),
        summary: describeBooked(entry),
      })),
    };
  },
);

export const lots = operation(
  {
    name: "lots",
    about: "The lots held, with their gain and holding period, and what past sales realized. No tax advice.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({ symbol: symbolField.optional() }),
    output: z.looseObject({ method: z.string(), lots: rows, sales: rows }),
  },
  async (desk, asked) => {
    const { state, valuation, account } = await lookAtAccount(desk);
    const wanted = ({ symbol }: { symbol: string }): boolean => !asked.symbol || symbol === asked.symbol;
    const sales: Sale[] = [];
    foldBooks(EMPTY_BOOKS, await booksSoFar(desk), (sale) => sales.push(sale));
    const held = valuation.positions.filter(wanted).flatMap(({ symbol, currency, price }) =>
      (state.books.positions[symbol]?.lots ?? []).map((lot) => {
        const gain = minus(times(price, lot.quantity), lot.cost);
        return {
          symbol,
          currency,
          ...heldLot(lot, account.day),
          cost: toCents(lot.cost, currency).toString(),
          gain: gain && toCents(gain, currency).toString(),
        };
      }),
    );
    return { method: desk.settings.lots, lots: held, sales: sales.filter(wanted) };
  },
);
