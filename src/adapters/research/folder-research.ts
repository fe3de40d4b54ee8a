import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Research } from "../../desk/ports/research.ts";
import { causeOf } from "../../domain/errors.ts";
import { currencyField, dayField } from "../../domain/fields.ts";
import { FUNDAMENTALS, type FundamentalId } from "../../domain/market/research.ts";
import { addDays, instantOf, isDay } from "../../domain/time.ts";
import { adviceOf, hint } from "../../domain/words/hint.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import { readText } from "../tables/read-text.ts";
import { gapsIn, newsAt, researchAt, type Source } from "./known-at.ts";

const MAX_RESEARCH_MEGABYTES = 5;

const optionalText = z.string().nullable().default(null);

const KNOWN_AT_HINT = hint(phrase("research.knownAtHint"));
const WEIGHT_HINT = hint(phrase("research.weightHint"));

const weight = z.number(WEIGHT_HINT).min(-1, WEIGHT_HINT).max(1, WEIGHT_HINT);

/** A bare date counts from the day after, since it may have come out after the close. */
const knownAt = z
  .string(KNOWN_AT_HINT)
  .transform((text) => text.trim().replace(" ", "T"))
  .pipe(z.union([z.iso.datetime({ offset: true }), z.iso.date()], KNOWN_AT_HINT))
  .transform((text) => instantOf(Date.parse(isDay(text) ? `${addDays(text, 1)}T05:00:00Z` : text)))
  .nullable()
  .default(null);

// `Object.keys` forgets what it was given.
const figureId = z.enum(Object.keys(FUNDAMENTALS) as FundamentalId[]);

const researchFile = z.strictObject({
  company: z
    .object({
      name: z.string(),
      exchange: optionalText,
      industry: optionalText,
      sector: optionalText,
      isFund: z.boolean().nullable().default(null),
    })
    .nullable()
    .default(null),
  fundamentals: z
    .array(
      z.object({
        knownAt,
        source: z.string().default("research file"),
        currency: currencyField.default("USD"),
        values: z.partialRecord(figureId, z.number()),
      }),
    )
    .default([]),
  earnings: z.array(z.object({ knownAt, day: dayField })).default([]),
  exDividends: z.array(z.object({ knownAt, day: dayField })).default([]),
  compositions: z
    .array(
      z.object({
        knownAt,
        source: z.string().default("research file"),
        sectors: z.record(z.string(), weight).default({}),
        holdings: z.array(z.object({ symbol: optionalText, name: optionalText, weight })).default([]),
      }),
    )
    .default([]),
  headlines: z.array(z.object({ knownAt, title: z.string(), publisher: optionalText, url: optionalText })).default([]),
});

/** The contents of a `SYMBOL.research.json`. */
export type ResearchFile = z.input<typeof researchFile>;

const unavailable = (reason: Text): Source => ({ gaps: gapsIn(["fundamentals", "earnings", "news"], reason) });

/** A gap reaches the roles, so it names the place of a mistake and quotes nothing from the file. */
async function sourceIn(folder: string, file: string): Promise<Source> {
  if (!existsSync(join(folder, file))) return unavailable(phrase("research.noFile", { file }));
  try {
    const { data, error } = researchFile.safeParse(
      JSON.parse(await readText(join(folder, file), MAX_RESEARCH_MEGABYTES)),
    );
    if (data) return data;
    const [issue] = error.issues;
    const problem = !issue || issue.code === "unrecognized_keys" ? phrase("research.unknownName") : adviceOf(issue);
    // A sector's name is the file's own text.
    const path = issue?.path.slice(0, issue.path.indexOf("sectors") + 1 || undefined);
    const place = path?.join(".").slice(0, 40) || phrase("research.top");
    return unavailable(phrase("research.badFile", { file, place, problem }));
  } catch (error) {
    return unavailable(error instanceof SyntaxError ? phrase("research.notJson", { file }) : causeOf(error));
  }
}

/** `SYMBOL.research.json` files beside the price files, and `market-news.json` in the same form. */
export function folderResearch(folder: string): Required<Research> {
  const company: Research["company"] = async (symbol, at) =>
    researchAt(symbol, await sourceIn(folder, `${symbol}.research.json`), at);
  return {
    company,
    dates: company,
    marketNews: async (at) => newsAt(await sourceIn(folder, "market-news.json"), at),
  };
}
