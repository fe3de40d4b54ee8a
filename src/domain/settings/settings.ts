import * as z from "zod";
import {
  currencyField,
  dayField,
  nonNegativeDecimal,
  percent,
  positiveDecimal,
  symbolField,
  yesOrNo,
} from "../fields.ts";
import { parseFrontmatter, readFrontmatter } from "../frontmatter.ts";
import { LOT_METHODS } from "../ledger/entries.ts";
import { isDay } from "../time.ts";
import { VENUE_NAMES } from "../trading/venue.ts";
import { hint } from "../words/hint.ts";
import { phrase } from "../words/phrase.ts";
import { chatSchema } from "./chat.ts";
import { modelSchema } from "./model.ts";
import { scheduleSchema, zoneField } from "./schedule.ts";
import { serveSchema } from "./serve.ts";

export const SETTINGS_FILE = "desk.md";

export const GRAMS_PER_OUNCE = "31.1035";

const LOT_ALIASES: Record<string, string> = { hifo: "highest", "highest-cost": "highest" };

export const venueField = z.enum(VENUE_NAMES);

const asset = z.strictObject({
  /** The symbol whose price stands in, and how many of this asset's units make one of the proxy's. */
  proxy: symbolField.optional(),
  unit: z
    .preprocess((unit) => (/^(g|grams?)$/.test(String(unit)) ? GRAMS_PER_OUNCE : unit), positiveDecimal)
    .optional(),
  currency: currencyField.optional(),
  premium: percent.optional(),
  sellFee: percent.optional(),
  step: positiveDecimal.optional(),
  broker: z.string().max(60).optional(),
  watchOnly: yesOrNo.optional(),
});

export type Asset = z.output<typeof asset>;

const listNames = z.preprocess(
  (names) => (names ? [names].flat() : []),
  z.array(z.string().trim().min(1).max(100)).max(10),
);

const folderField = z.string().min(1, hint(phrase("setting.folder")));

const taxSchema = z.strictObject({
  shortTermRate: percent.optional(),
  longTermRate: percent.optional(),
  /** Whether US rules apply. They do by default to a desk in dollars. */
  us: yesOrNo.optional(),
  yearStarts: z
    .string()
    .trim()
    .refine((text) => isDay(`2001-${text}`), hint(phrase("tax.startHint")))
    .optional(),
  /** An account such as an IRA, whose sales and income are not taxed. */
  sheltered: yesOrNo.optional(),
});

export const settingsSchema = z.strictObject({
  currency: currencyField,
  broker: z.strictObject({
    name: venueField,
    url: z.url({ protocol: /^https?$/, error: hint(phrase("input.webAddress")) }).optional(),
    slippageBps: nonNegativeDecimal.transform(Number).pipe(z.number().max(1000)).default(5),
    /** Robinhood's watchlists and saved scans to screen, by name, and whether to screen other accounts' holdings. */
    watchlists: listNames.optional(),
    scans: listNames.optional(),
    otherAccounts: yesOrNo.optional(),
  }),
  analysts: z.enum(["rules", "model"]).default("rules"),
  model: modelSchema,
  /** Each model's training cut-off, by its name. `host` stands for Claude Code's sub-agents. */
  cutoffs: z.preprocess((value) => value || {}, z.record(z.string(), dayField)).default({}),
  language: z.string().trim().min(1).max(40).default("en"),
  /** Where the owner lives, which gives the date to what they record. */
  timezone: zoneField.optional(),
  lots: z.preprocess((name) => LOT_ALIASES[String(name)] ?? name, z.enum(LOT_METHODS)).default("fifo"),
  tax: z.preprocess((value) => value || {}, taxSchema).prefault({}),
  /** The folders of the owner's other desks, from this one's. They are only ever read. */
  household: z.preprocess((folders) => (folders ? [folders].flat() : []), z.array(folderField).max(20)).default([]),
  benchmark: symbolField.default("SPY"),
  serve: serveSchema,
  /** A folder of price files, from the desk's own folder. */
  prices: folderField.optional(),
  /** Pins the clock, as `--as-of` does. */
  asOf: dayField.optional(),
  assets: z.preprocess((value) => value || {}, z.record(symbolField, asset)).default({}),
  chat: chatSchema,
  schedule: scheduleSchema,
});

export type Settings = z.output<typeof settingsSchema> & {
  /** The file's body: horizon, reserves and temperament. */
  profile: string;
};

export function readSettings(text: string): Settings {
  const frontmatter = readFrontmatter(SETTINGS_FILE, text);
  return { ...parseFrontmatter(frontmatter, settingsSchema), profile: frontmatter.body };
}
