import * as z from "zod";
import type { DeskState } from "../../domain/desk-state.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { dayField, positiveDecimal } from "../../domain/fields.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { type BookEntry, type BookFact, isBookEntry } from "../../domain/ledger/entries.ts";
import type { Currency } from "../../domain/money/currency.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import type { Day } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";
import { syncOrders } from "../orders/order-loop.ts";
import { decimal, reasonField } from "../shapes.ts";
import { whenRecorded } from "./dates.ts";
import { oddPrice } from "./odd-price.ts";

/** What every entry made by hand may carry. */
export const entryFields = {
  date: dayField.optional(),
  /** The same key books once. */
  key: z.string().min(1).max(200).optional(),
  note: reasonField.optional(),
};

export const rateField = { rate: positiveDecimal.optional() };

export const bookedShape = z.looseObject({
  repeated: z.boolean(),
  summary: z.string(),
  cash: z.record(z.string(), decimal),
});

export interface Booked {
  entry: BookEntry;
  /** The key had been used, so nothing was booked this time. */
  repeated: boolean;
  summary: Text;
  cash: Record<Currency, DecimalText>;
  warnings: string[];
}

/** Each member of the union without its `source`. */
type Unsourced<Fact = BookFact> = Fact extends BookFact ? Omit<Fact, "source"> : never;

/** Books one entry on the owner's word. `complete` sees the state under the lock, and may refuse or add to it. */
export async function book(
  desk: Desk,
  { key, ...asked }: { date?: Day; key?: string; note?: string; rate?: DecimalText },
  given: Unsourced,
  complete: (state: DeskState) => Partial<BookEntry> | Promise<Partial<BookEntry>> = () => ({}),
): Promise<Booked> {
  if (desk.venue.books === "broker" && given.type !== "price") {
    throw refused("BROKER_KEEPS_THE_BOOKS", phrase("books.brokerKeeps", { broker: desk.venue.name }));
  }
  const when = whenRecorded(desk, asked.date);
  const base = desk.settings.currency;
  const rate =
    "rate" in given
      ? { rate: (given.currency !== base && asked.rate) || (await rateToBase(desk, given.currency, when.effectiveAt)) }
      : {};
  // Fills come first, or a withdrawal could take cash that a paper buy has already spent.
  if (given.type !== "deposit") await syncOrders(desk).catch(() => {});
  const { entries, state, repeated } = await desk.journal.transact(
    // `complete` only adds fields of the entry's own type.
    async (current) => [
      { ...given, ...rate, source: "owner", note: asked.note, ...when, ...(await complete(current)) } as BookEntry,
    ],
    { key, request: [given.type, asked] },
  );
  const [entry] = entries.filter(isBookEntry);
  if (!entry) throw badInput("KEY_REUSED", `The key "${key}" was used for something else. Give a new key.`);
  const unrated = "rate" in entry && entry.rate === null;
  return {
    entry,
    repeated,
    summary: describeBooked(entry),
    cash: { [base]: "0", ...state.books.cash },
    warnings: [
      ...(unrated
        ? [
            `There is no ${entry.currency}${base}=X rate for that date, so its worth in ${base} is unknown. Reverse entry ${entry.seq} and give --rate to mend that.`,
          ]
        : []),
      ...(await oddPrice(desk, entry)),
    ],
  };
}
