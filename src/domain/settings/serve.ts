import * as z from "zod";
import { wholeNumber } from "../fields.ts";
import { hint } from "../words/hint.ts";
import { phrase } from "../words/phrase.ts";

const HOST_HINT = hint(phrase("setting.host"));

/** A pasted address gives its host's name. */
const hostName = z
  .string(HOST_HINT)
  .transform((text) =>
    text
      .trim()
      .toLowerCase()
      .replace(/^https?:\/\/|(?::\d+)?\/?$/g, ""),
  )
  .pipe(z.hostname(HOST_HINT));

export const serveSchema = z
  .preprocess(
    (value) => value || {},
    z.strictObject({
      port: wholeNumber(1, 65_535).optional(),
      /** Names besides loopback's that the server answers to: a tunnel's. */
      hosts: z
        .preprocess((value) => (typeof value === "string" ? (value.match(/[^\s,]+/g) ?? []) : value), z.array(hostName))
        .default([]),
    }),
  )
  .default({ hosts: [] });
