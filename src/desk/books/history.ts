import * as z from "zod";
import { symbolField, wholeNumber, yesOrNo } from "../../domain/fields.ts";
import { symbolsOf } from "../../domain/ledger/books.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import {
  type BookEntry,
  dayOfEntry,
  effectiveEntries,
  isUnsettled,
  OPENING_TIME,
} from "../../domain/ledger/entries.ts";
import { entriesThen } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";

/** The entries that count at the desk's time, in the order the books take them. */
export const booksSoFar = async (desk: Desk): Promise<BookEntry[]> => effectiveEntries(await entriesThen(desk));

export const history = operation(
  {
    name: "history",
    about: "The latest entries of the books, oldest first: trades, cash, income and splits.",
    access: "read",
    despiteDamage: true,
    syncFirst: true,
    input: z.strictObject({
      symbol: symbolField.optional(),
      limit: wholeNumber(1, 1e7).default(100),
      /** Only what waits for the owner. */
      unsettled: yesOrNo.optional(),
    }),
    output: z.looseObject({ entries: z.array(z.looseObject({})), total: z.number() }),
  },
  async (desk, { symbol, limit, unsettled }) => {
    const entries = (await booksSoFar(desk)).filter(
      (entry) => (!symbol || symbolsOf(entry).includes(symbol)) && (!unsettled || isUnsettled(entry)),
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
