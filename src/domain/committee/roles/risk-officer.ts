import * as z from "zod";
import { claims, role, strength, symbol } from "./role.ts";

export const riskOfficer = role({
  sees: ["company", "holdings", "owner", "insights", "rebuttal"],
  reply: z.object({
    symbol,
    stance: z.enum(["ok", "concerned", "high-risk"]),
    strength,
    ground: z.enum(["concentration", "liquidity", "loss", "horizon", "track-record", "technical-view", "none"]),
    concentration: z.int().min(0).max(10).nullable(),
    claims,
  }),
  // "ok" says that the account can bear the position, not that the price will rise.
  call: ({ stance, strength, ground }) => ({ stance, direction: stance === "ok" ? 0 : -1, strength, ground }),
  claims: (reply) => reply.claims,
});
