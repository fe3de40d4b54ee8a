import * as z from "zod";
import { phrase } from "../../words/phrase.ts";
import { claims, directionOf, nothingIn, role, score, signedScore, symbol } from "./role.ts";

const STRENGTHS = { low: 2, medium: 5, high: 8 };

export const fundamental = role({
  sees: ["company", "valuation", "fundamentals"],
  reply: z.object({
    symbol,
    score,
    confidence: z.enum(["low", "medium", "high"]),
    valuation: z.enum(["cheap", "fair", "rich", "unknown"]),
    growth: z.enum(["growing", "steady", "shrinking", "unknown"]),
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
  claims: (reply) => reply.claims,
});
