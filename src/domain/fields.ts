import * as z from "zod";
import { majorUnit } from "./money/currency.ts";
import { dec } from "./money/decimal.ts";
import { isDay } from "./time.ts";
import { hint } from "./words/hint.ts";
import { phrase } from "./words/phrase.ts";

/** Schemas for what people type. Every connector and file goes through these, so all refuse alike. */

const typed = (advice: string): z.ZodType<string, string | number> =>
  z
    .union([z.string().max(64, advice), z.number()], advice)
    // NFKC would read 10² as 102.
    .refine((value) => !/\p{No}/u.test(String(value)), advice)
    // NFKC turns full-width digits and punctuation into plain ones.
    .transform((value) => (typeof value === "number" ? dec(value).toString() : value.normalize("NFKC").trim()));

// A comma is taken only between groups of three, since "1,5" may mean one and a half.
const PLAIN_NUMBER = /^\+?(?:\d{1,13}|[1-9]\d{0,2}(?:,\d{3}){1,4}|(?=\.))(?:\.\d{1,12})?$/;

function decimalField(advice: string, allowZero: boolean): z.ZodType<string, string | number> {
  return typed(advice).pipe(
    z
      .string()
      .refine((text) => PLAIN_NUMBER.test(text) && (allowZero ? /\d/ : /[1-9]/).test(text), advice)
      .transform((text) => dec(text.replaceAll(",", "")).toString()),
  );
}

export const positiveDecimal = decimalField(hint(phrase("input.number")), false);

export const nonNegativeDecimal = decimalField(hint(phrase("input.numberOrZero")), true);

const SHARE_HINT = hint(phrase("input.share"));

/** "15%" as the fraction "0.15". A bare 15 or 0.15 is refused: either could be meant the other way. */
export const percent = typed(SHARE_HINT).pipe(
  z
    .string()
    .regex(/^(?:100(?:\.0+)?|\d{1,2}(?:\.\d+)?) ?%$/, SHARE_HINT)
    .transform((text) => dec(text.slice(0, -1).trim()).dividedBy(100).toString()),
);

export function wholeNumber(least: number, most: number): z.ZodType<number, string | number> {
  const advice = hint(phrase("input.wholeNumber", { least, most }));
  return typed(advice).pipe(
    z
      .string()
      .refine((text) => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most, advice)
      .transform(Number),
  );
}

export const yesOrNo = z.union([z.boolean(), z.stringbool()], hint(phrase("input.yesOrNo")));

const SYMBOL_HINT = hint(phrase("input.symbol"));

export const symbolField = typed(SYMBOL_HINT).pipe(
  z
    .string()
    .toUpperCase()
    .regex(/^\^?[A-Z0-9][A-Z0-9.=&_-]{0,23}$/, SYMBOL_HINT),
);

const CURRENCY_HINT = hint(phrase("input.currency"));

/** Keeps the case of `GBp` (pence); `majorUnit` turns the result into a currency. */
export const currencyUnit = z
  .string(CURRENCY_HINT)
  .trim()
  // RMB is what people call the yuan, and no feed has a rate for it.
  .overwrite((code) => code.replace(/^rmb$/i, "CNY"))
  .regex(/^[A-Za-z]{3}$/, CURRENCY_HINT);

export const currencyField = currencyUnit
  .refine((unit) => majorUnit(unit).divisor === 1, hint(phrase("input.minorUnit")))
  .toUpperCase();

export const dayField = z
  .string()
  .trim()
  .refine(isDay, hint(phrase("input.day")));
