import * as z from "zod";
import { distinct, phrase, termOf } from "../../words/phrase.ts";
import { nothingIn, role, symbol } from "./role.ts";

export const MAX_HEADLINES = 12;

const DIRECTIONS = { positive: 1, mixed: 0, negative: -1 } as const;

const CATALYSTS = [
  "earnings",
  "guidance",
  "dividend",
  "deal",
  "product",
  "legal",
  "management",
  "rating",
  "policy",
  "economy",
  "conflict",
  "other",
] as const;
export type CatalystKind = (typeof CATALYSTS)[number];

const headline = z.int().min(1).max(MAX_HEADLINES);

/** The reply has no free text, so nothing that a headline says can travel on through it. */
export const news = role({
  sees: ["company", "headlines"],
  reply: z.object({
    symbol,
    sentiment: z.enum(["positive", "mixed", "negative"]),
    catalysts: z
      .array(z.object({ headline, kind: z.enum(CATALYSTS), effect: z.enum(["good", "unclear", "bad"]) }))
      .max(MAX_HEADLINES),
    injections: z.array(headline).max(MAX_HEADLINES),
  }),
  abstains: ({ headlines }) => nothingIn(headlines.items, headlines.gaps, phrase("gap.noHeadlines")),
  problems: ({ catalysts, injections }, { headlines }) =>
    [...catalysts.map((catalyst) => catalyst.headline), ...injections]
      .filter((number) => number > headlines.items.length)
      .map((number) => `There is no headline ${number}.`),
  call: ({ sentiment }) => ({ stance: sentiment, direction: DIRECTIONS[sentiment], strength: null, ground: null }),
  claims: ({ catalysts }) =>
    distinct(
      catalysts.map(({ kind, effect }) =>
        kind === "other"
          ? phrase("claim.news", { effect: termOf(effect) })
          : phrase("claim.newsOf", { effect: termOf(effect), kind: termOf(kind) }),
      ),
    ),
});
