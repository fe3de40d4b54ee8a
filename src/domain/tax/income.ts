import { type BookEntry, dayOfEntry } from "../ledger/entries.ts";
import { type Currency, toCents } from "../money/currency.ts";
import { type Maybe, times, total } from "../money/unknown.ts";
import type { TaxYear } from "./tax-year.ts";

/** Before withholding, and in the base currency at each day's rate. A reinvested dividend counts as paid. */
export interface YearsIncome {
  dividends: Maybe;
  interest: Maybe;
  otherIncome: Maybe;
  withholding: Maybe;
}

export function incomeIn(entries: readonly BookEntry[], { from, to }: TaxYear, currency: Currency): YearsIncome {
  const paid = entries
    .filter((entry) => entry.type === "income" || entry.type === "reinvestment")
    .filter((entry) => dayOfEntry(entry) >= from && dayOfEntry(entry) <= to);
  const sumOf = (field: "amount" | "withholding", kind?: string): Maybe => {
    const all = total(
      paid
        .filter((entry) => entry[field] !== "0" && (!kind || kind === ("kind" in entry ? entry.kind : "dividend")))
        .map((entry) => times(entry[field], entry.rate)),
    );
    return all && toCents(all, currency).toString();
  };
  return {
    dividends: sumOf("amount", "dividend"),
    interest: sumOf("amount", "interest"),
    otherIncome: sumOf("amount", "other"),
    withholding: sumOf("withholding"),
  };
}
