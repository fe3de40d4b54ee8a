import * as z from "zod";
import type { Draft } from "../../domain/entry.ts";
import { badInput } from "../../domain/errors.ts";
import { currencyField, percent, symbolField } from "../../domain/fields.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import {
  type BookEntry,
  type BookEntryOf,
  type BookFact,
  dayOfEntry,
  effectiveEntries,
} from "../../domain/ledger/entries.ts";
import { type DecimalText, dec } from "../../domain/money/decimal.ts";
import { formatMoney } from "../../domain/money/format.ts";
import { hint } from "../../domain/words/hint.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Line } from "../journal/chain.ts";
import { operation } from "../operation.ts";
import { BOOKING, checkCurrency, commit, entryFields, entryNumber, refuseIfBrokerKeeps } from "./book.ts";
import { rateOn } from "./dates.ts";
import { entriesNumbered, refuseIfReported, slotOf } from "./slot.ts";

export const SETTLEMENTS = [
  "dividend",
  "interest",
  "income",
  "return-of-capital",
  "fee",
  "deposit",
  "withdrawal",
  "nothing",
] as const;

/** The same entry in its own place, with some of its terms changed. */
function amended<Entry extends BookEntry>(entry: Entry, changes: Partial<Entry>): Draft {
  const { seq, recordedAt, hash, commit, idempotencyKey, request, ...fact } = entry as Entry & Partial<Line>;
  // Only what the journal adds to a fact was left out.
  return { ...fact, ...changes, ...slotOf(entry) } as Draft;
}

function withCostShare(entry: BookEntry, costShare: DecimalText): Draft {
  if (entry.type === "spin-off" || (entry.type === "merger" && entry.into && entry.amount !== "0"))
    return amended(entry, { costShare });
  throw badInput("BAD_INPUT", phrase("settle.noCostToDivide", { seq: entry.seq }));
}

/** What the row's cash becomes. Its amount never changes, so the books still agree with the broker. */
function meaningOf(row: BookEntryOf<"unexplained">, as: (typeof SETTLEMENTS)[number], symbol = row.symbol): BookFact {
  const { seq, amount, currency, rate } = row;
  const cash = { amount, currency, rate, source: row.source === "broker" ? "broker" : "owner" };
  const paid = dec(amount).negated().plus(0).toString();
  const fits = { deposit: 1, "return-of-capital": 1, withdrawal: -1, nothing: 0 }[as as string];
  if (fits === undefined ? amount === "0" : dec(amount).comparedTo(0) !== fits)
    throw badInput("BAD_INPUT", phrase("settle.wrongWay", { seq, amount: formatMoney(amount, currency), as }));
  switch (as) {
    case "nothing":
      return { type: "reversal", of: seq, source: "owner" };
    case "deposit":
      return { type: as, ...cash };
    case "withdrawal":
      return { type: as, ...cash, amount: paid };
    case "fee":
      return { type: as, ...cash, amount: paid, symbol };
    case "return-of-capital":
      if (!symbol) throw badInput("BAD_INPUT", phrase("settle.symbolNeeded"));
      return { type: as, ...cash, symbol };
    default:
      return { type: "income", kind: as === "income" ? "other" : as, ...cash, symbol, withholding: "0" };
  }
}

export const recordSettlement = operation(
  {
    ...BOOKING,
    name: "record_settlement",
    about:
      "Says what a row that was not understood was, or gives the issuer's division of cost for a spin-off or merger. No cash moves.",
    input: z.strictObject({
      seq: entryNumber,
      as: z.enum(SETTLEMENTS, hint(phrase("settle.giveKind", { choices: [...SETTLEMENTS] }))).optional(),
      symbol: symbolField.optional(),
      costShare: percent.optional(),
      key: entryFields.key,
      note: entryFields.note,
    }),
  },
  // It moves no cash and no shares, so it is the owner's to say even where a broker keeps the books.
  (desk, { key, ...asked }) =>
    commit(desk, { key, request: ["settlement", asked] }, async () =>
      (await entriesNumbered(desk, [asked.seq])).map((entry): Draft => {
        if (asked.costShare && !asked.as) return withCostShare(entry, asked.costShare);
        if (entry.type !== "unexplained")
          throw badInput("BAD_INPUT", phrase("settle.notARow", { seq: entry.seq, what: describeBooked(entry) }));
        if (!asked.as || asked.costShare)
          throw badInput("BAD_INPUT", phrase("settle.giveKind", { choices: [...SETTLEMENTS] }));
        const fact = { ...meaningOf(entry, asked.as, asked.symbol), note: asked.note ?? entry.text };
        return fact.type === "reversal" ? fact : { ...fact, ...slotOf(entry) };
      }),
    ),
);

export const recordCurrency = operation(
  {
    ...BOOKING,
    name: "record_currency",
    about:
      "Corrects a holding that was booked in the wrong currency: each of its entries keeps its figures, in `currency`.",
    input: z.strictObject({ symbol: symbolField, currency: currencyField, key: entryFields.key }),
  },
  async (desk, { key, symbol, currency }) => {
    refuseIfBrokerKeeps(desk);
    await checkCurrency(desk, currency);
    const entries = effectiveEntries(await desk.journal.entries()).flatMap((entry) =>
      "currency" in entry && "symbol" in entry && entry.symbol === symbol && entry.type !== "unexplained" ? entry : [],
    );
    const was = entries.findLast((entry) => "quantity" in entry)?.currency;
    const wrong = entries.filter((entry) => entry.currency === was && was !== currency);
    refuseIfReported(wrong);
    const drafts: Draft[] = [];
    for (const entry of wrong) {
      const paidOn = (entry.type === "opening" && entry.acquired) || dayOfEntry(entry);
      drafts.push(amended(entry, { currency, ...("rate" in entry && { rate: await rateOn(desk, currency, paidOn) }) }));
    }
    const booked = await commit(desk, { key, request: ["currency", symbol, currency] }, async () => {
      if (wrong.length === 0) throw badInput("BAD_INPUT", phrase("books.nothingInOther", { symbol, currency }));
      await entriesNumbered(
        desk,
        wrong.map(({ seq }) => seq),
      );
      return drafts;
    });
    return booked.repeated
      ? booked
      : {
          ...booked,
          summary: phrase("books.recurrencied", { count: wrong.length, symbol, was: was ?? null, currency }),
        };
  },
);
