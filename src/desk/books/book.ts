import * as z from "zod";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { dayField, positiveDecimal, wholeNumber } from "../../domain/fields.ts";
import { groupsOf } from "../../domain/groups.ts";
import { cashChanges } from "../../domain/ledger/cash-changes.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { type BookEntry, type BookFact, dayOfEntry, isBookEntry } from "../../domain/ledger/entries.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { isCurrency, unknownCurrency } from "../../domain/money/currency.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { sum } from "../../domain/money/decimal.ts";
import { formatMoney } from "../../domain/money/format.ts";
import type { Day } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { joined, phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { pairSymbols } from "../market/rates.ts";
import { syncOrders } from "../orders/order-loop.ts";
import { decimal, reasonField } from "../shapes.ts";
import { rateOn } from "./dates.ts";
import { entriesNumbered, refuseIfReported, type Slot, slotFor } from "./slot.ts";

export const entryNumber = wholeNumber(1, 1e12);

/** What every entry made by hand may carry. */
export const entryFields = {
  date: dayField.optional(),
  /** The same key books once. */
  key: z.string().min(1).max(200).optional(),
  note: reasonField.optional(),
  /** The numbers of entries that it corrects, such as a row that an import did not understand. */
  replaces: z.array(entryNumber).min(1).max(1000).optional(),
};

export const rateField = { rate: positiveDecimal.optional() };

/** What every operation that books has in common. */
export const BOOKING = {
  access: "books",
  changes: true,
  output: z.looseObject({ repeated: z.boolean(), summary: z.string(), cash: z.record(z.string(), decimal) }),
} as const;

export interface Booked {
  entry: BookEntry;
  /** The key had been used, so nothing was booked this time. */
  repeated: boolean;
  summary: Text;
  cash: Record<Currency, DecimalText>;
  warnings: Text[];
}

/** What an operation says of its entry. The rest is filled in: its rate, source, note and place. */
type Terms<Type, Fact = BookFact> = Fact extends { type: infer Own }
  ? Type extends Own
    ? Omit<Fact, "type" | "source">
    : never
  : never;

interface Asked {
  date?: Day;
  key?: string;
  note?: string;
  rate?: DecimalText;
  replaces?: number[];
}

export function refuseIfBrokerKeeps({ venue }: Desk): void {
  if (venue.books === "broker")
    throw refused("BROKER_KEEPS_THE_BOOKS", phrase("books.brokerKeeps", { broker: venue.name }));
}

/** A code that no currency has is taken only once the owner has recorded a rate for it, as for a coin. */
export async function checkCurrency({ settings, journal }: Desk, code: Currency): Promise<void> {
  if (code === settings.currency || isCurrency(code)) return;
  const { recordedPrices } = (await journal.read()).books;
  if (!pairSymbols(code, settings.currency).some(({ symbol }) => symbol in recordedPrices)) throw unknownCurrency(code);
}

/** Appends the owner's entries as one transaction, and reports on the last. */
export async function commit(
  desk: Desk,
  { key, request }: { key?: string; request: unknown },
  decide: (state: DeskState) => Promise<Draft[]>,
): Promise<Booked> {
  const { entries, state, repeated } = await desk.journal.transact(decide, { key, request });
  const entry = entries.findLast(isBookEntry);
  if (!entry)
    throw badInput("KEY_REUSED", phrase("journal.keyReused", { key: key ?? "", seq: entries[0]?.seq ?? null }));
  const base = desk.settings.currency;
  const unrated = "rate" in entry && entry.rate === null;
  return {
    entry,
    repeated,
    summary: describeBooked(entry),
    cash: { [base]: "0", ...state.books.cash },
    warnings: unrated ? [phrase("books.unrated", { currency: entry.currency, base, seq: entry.seq })] : [],
  };
}

/** A mistyped number takes back another entry, so the reply says which went, and whether the cash is now other than theirs. */
function replacing(booked: Booked, replaced: BookEntry[]): Booked {
  if (replaced.length === 0) return booked;
  const cashOf = (entries: BookEntry[]): string =>
    groupsOf(entries.flatMap(cashChanges), ([currency]) => currency)
      .map(([currency, changes]) => ({ currency, amount: sum(changes.map(([, change]) => change)) }))
      .flatMap(({ currency, amount }) => (amount.isZero() ? [] : formatMoney(amount, currency)))
      .join(", ") || "0";
  const [before, after] = [cashOf(replaced), cashOf([booked.entry])];
  return {
    ...booked,
    summary: phrase("books.inPlaceOf", {
      what: booked.summary,
      replaced: joined("clauses", replaced.map(describeBooked)),
    }),
    warnings: before === after ? booked.warnings : [...booked.warnings, phrase("books.otherCash", { before, after })],
  };
}

/**
 * Books one entry on the owner's word. `compose` may use the network, and leaves `rate` null to have it looked up.
 * `complete` sees the state under the lock, and may refuse or add to the entry.
 */
export async function book<Type extends BookFact["type"]>(
  desk: Desk,
  { key, ...asked }: Asked,
  type: Type,
  compose: (slot: Slot) => Terms<Type> | Promise<Terms<Type>>,
  complete: (state: DeskState) => Partial<Terms<Type>> | Promise<Partial<Terms<Type>>> = () => ({}),
): Promise<Booked> {
  if (type !== "price") refuseIfBrokerKeeps(desk);
  const once = { key, request: [type, asked] };
  // What the first request needed, such as the shares that it gave up, may be gone.
  if (key && (await desk.journal.has(key))) return commit(desk, once, async () => []);
  const replaced = await entriesNumbered(desk, asked.replaces ?? []);
  refuseIfReported(replaced);
  const slot = slotFor(desk, asked.date, replaced);
  // Fills come first, or a withdrawal could take cash that a paper buy has already spent.
  if (type !== "deposit") await syncOrders(desk).catch(() => {});
  // The terms are those of `type`, which the compiler cannot follow through a union.
  const fact = { type, ...(await compose(slot)), source: "owner", note: asked.note, ...slot } as BookFact & Slot;
  if ("currency" in fact) await checkCurrency(desk, fact.currency);
  if ("toCurrency" in fact) await checkCurrency(desk, fact.toCurrency);
  if ("rate" in fact) {
    const paidOn = (fact.type === "opening" && fact.acquired) || dayOfEntry(slot);
    fact.rate = (fact.currency !== desk.settings.currency && asked.rate) || (await rateOn(desk, fact.currency, paidOn));
  }
  const booked = await commit(desk, once, async (state) => {
    await entriesNumbered(desk, asked.replaces ?? []);
    return [{ ...fact, ...(await complete(state)) }];
  });
  return replacing(booked, replaced);
}
