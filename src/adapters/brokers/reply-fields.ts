import * as z from "zod";
import { dec } from "../../domain/money/decimal.ts";

/** "20000.0000" and "0E-8" alike, as plain decimal text. */
export const amount = z
  .string()
  .regex(/^-?\d{1,20}(?:\.\d{1,30})?(?:e[+-]?\d{1,2})?$/i)
  .transform((text) =>
    /e|^-|^0\d/i.test(text) ? dec(text).toString() : text.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, ""),
  );

/** Times come with up to nine places, and with any offset. */
export const instant = z
  .string()
  .refine((text) => !Number.isNaN(Date.parse(text)))
  .transform((text) => new Date(text).toISOString());

/** A figure that is nice to have: anything unreadable is unknown. */
export const figure = amount.nullish().catch(null);
