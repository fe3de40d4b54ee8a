import * as z from "zod";
import { phrase, termOf } from "../../words/phrase.ts";
import { claims, directionOf, nothingIn, role, score, sideCall, signedScore, symbol } from "./role.ts";

const STRENGTHS = { low: 2, medium: 5, high: 8 };

const grade = sideCall("strong", "fair", "weak", "unknown");

export const fundamental = role({
  sees: ["company", "valuation", "fundamentals"],
  reply: z.object({
    symbol,
    score,
    confidence: z.enum(["low", "medium", "high"]),
    valuation: z.enum(["cheap", "fair", "rich", "unknown"]),
    growth: z.enum(["growing", "steady", "shrinking", "unknown"]),
    quality: grade,
    balanceSheet: grade,
    eventRisk: z.boolean(),
    claims,
  }),
  abstains: ({ valuation, fundamentals }) =>
    nothingIn(
      [...valuation.facts, ...fundamentals.facts.filter(({ id }) => id !== "daysToEarnings")],
      fundamentals.gaps,
      phrase("gap.noAccounts"),
    ),
  call: (reply) => ({
    stance: signedScore(reply.score),
    direction: directionOf(reply.score),
    strength: STRENGTHS[reply.confidence],
    ground: reply.eventRisk ? "event-risk" : null,
  }),
  claims: ({ claims, quality, balanceSheet = "unknown" }) =>
    quality
      ? [...claims, phrase("claim.grades", { quality: termOf(quality), balanceSheet: termOf(balanceSheet) })]
      : claims,
});
