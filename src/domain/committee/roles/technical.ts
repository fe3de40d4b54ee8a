import * as z from "zod";
import { phrase, termOf } from "../../words/phrase.ts";
import { claims, directionOf, role, score, sideCall, signedScore, strength, symbol } from "./role.ts";

/** A level is the id of a price fact, never a number of the model's own. */
const level = z.string().max(40).nullable();

export const technical = role({
  sees: ["company", "price", "valuation", "sentiment", "rebuttal"],
  reply: z.object({
    symbol,
    signal: score,
    strength,
    ground: z.enum(["trend", "momentum", "oversold", "overbought", "volatility", "no-edge"]),
    trend: sideCall("up", "down", "mixed"),
    momentum: sideCall("up", "down", "flat"),
    volatility: sideCall("calm", "normal", "high"),
    backdrop: sideCall("good", "mixed", "bad", "unknown"),
    support: level,
    resistance: level,
    entry: level,
    stop: level,
    claims,
  }),
  call: ({ signal, strength, ground }) => ({
    stance: signedScore(signal),
    direction: directionOf(signal),
    strength,
    ground,
  }),
  claims: ({ claims, trend, momentum = "unknown", volatility = "unknown", backdrop = "unknown" }) =>
    trend
      ? [
          ...claims,
          phrase("claim.reads", {
            trend: termOf(trend),
            momentum: termOf(momentum),
            volatility: termOf(volatility),
            backdrop: termOf(backdrop),
          }),
        ]
      : claims,
});
