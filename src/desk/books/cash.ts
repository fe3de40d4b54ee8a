import * as z from "zod";
import { badInput, DeskError, refused } from "../../domain/errors.ts";
import { currencyField, nonNegativeDecimal, positiveDecimal, symbolField } from "../../domain/fields.ts";
import { wholeCents } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { BOOKING, book, entryFields, rateField } from "./book.ts";
import { heldAt, type Slot } from "./slot.ts";

export const moneyInput = z.strictObject({
  amount: positiveDecimal,
  currency: currencyField.optional(),
  ...rateField,
  ...entryFields,
});

/** Cash is in the currency given, else that of the holding it came from, else the base. */
export async function moneyOf(
  desk: Desk,
  { amount, currency: given, symbol }: { amount: string; currency?: string; symbol?: string },
  slot: Slot,
): Promise<{ amount: string; currency: string; rate: null }> {
  const held =
    symbol && !given
      ? ((await desk.journal.read()).books.positions[symbol] ?? (await heldAt(desk, symbol, slot)))
      : undefined;
  const currency = given ?? held?.currency ?? desk.settings.currency;
  return { amount: wholeCents(amount, currency), currency, rate: null };
}

export function withheldOf(withholding: string, { amount, currency }: { amount: string; currency: string }): string {
  if (dec(withholding).greaterThan(amount))
    throw badInput("BAD_INPUT", phrase("books.overWithheld", { withholding, amount }));
  return wholeCents(withholding, currency);
}

export const deposit = operation(
  { ...BOOKING, name: "deposit", about: "Books money paid into the account.", input: moneyInput },
  (desk, asked) => book(desk, asked, "deposit", (slot) => moneyOf(desk, asked, slot)),
);

export const withdraw = operation(
  { ...BOOKING, name: "withdraw", about: "Books money taken out of the account.", input: moneyInput },
  (desk, asked) =>
    book(desk, asked, "withdrawal", (slot) => moneyOf(desk, asked, slot)).catch(async (error: unknown) => {
      const holdsAny = Object.keys((await desk.journal.read()).books.positions).length > 0;
      const isInBase = (asked.currency ?? desk.settings.currency) === desk.settings.currency;
      if (!(error instanceof DeskError && error.code === "OVERDRAWN" && holdsAny)) throw error;
      throw refused(
        error.code,
        sentences(error.said, phrase("plan.withdrawHint", { amount: isInBase ? asked.amount : "AMOUNT" })),
      );
    }),
);

export const recordIncome = operation(
  {
    ...BOOKING,
    name: "record_income",
    about: "Books a dividend or interest. The amount is the whole payment, before any tax withheld.",
    input: moneyInput.extend({
      kind: z.enum(["dividend", "interest"]),
      symbol: symbolField.optional(),
      withholding: nonNegativeDecimal.default("0"),
    }),
  },
  (desk, asked) =>
    book(desk, asked, "income", async (slot) => {
      const cash = await moneyOf(desk, asked, slot);
      return { kind: asked.kind, symbol: asked.symbol, withholding: withheldOf(asked.withholding, cash), ...cash };
    }),
);

export const recordFee = operation(
  {
    ...BOOKING,
    name: "record_fee",
    about: "Books a fee that is not part of a trade.",
    input: moneyInput.extend({ symbol: symbolField.optional() }),
  },
  (desk, asked) =>
    book(desk, asked, "fee", async (slot) => ({ symbol: asked.symbol, ...(await moneyOf(desk, asked, slot)) })),
);

export const recordExchange = operation(
  {
    ...BOOKING,
    name: "record_exchange",
    about: "Books a change of currency: what was given, and what was received.",
    input: z.strictObject({
      amount: positiveDecimal,
      currency: currencyField,
      toAmount: positiveDecimal,
      toCurrency: currencyField,
      ...entryFields,
    }),
  },
  (desk, asked) => {
    const { currency, toCurrency } = asked;
    if (currency === toCurrency) throw badInput("BAD_INPUT", phrase("books.oneCurrency", { currency }));
    return book(desk, asked, "exchange", () => ({
      amount: wholeCents(asked.amount, currency),
      currency,
      toAmount: wholeCents(asked.toAmount, toCurrency),
      toCurrency,
    }));
  },
);
