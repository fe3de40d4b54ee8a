import * as z from "zod";
import { claims, directionOf, role, score, signedScore, strength, symbol } from "./role.ts";

/** A level is the id of a price fact, never a number of the model's own. */
const level = z.string().max(40).nullable();

export const technical = role({
  sees: ["company", "price", "valuation", "sentiment", "rebuttal"],
  reply: z.object({
    symbol,
    signal: score,
    strength,
    ground: z.enum(["trend", "momentum", "oversold", "overbought", "volatility", "no-edge"]),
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
  claims: (reply) => reply.claims,
});
