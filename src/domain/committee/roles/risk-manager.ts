import * as z from "zod";
import { claims, role, symbol } from "./role.ts";

export const riskManager = role({
  sees: ["company", "proposal", "findings", "holdings"],
  reply: z.object({
    symbol,
    decision: z.enum(["APPROVE", "APPROVE_WITH_CHANGES", "VETO"]),
    quantity: z.number().min(0).nullable(),
    stop: z.number().positive().nullable(),
    claims,
  }),
  problems: ({ decision, quantity, stop }) =>
    decision === "APPROVE_WITH_CHANGES" && quantity === null && stop === null
      ? ["APPROVE_WITH_CHANGES needs a smaller quantity or a higher stop."]
      : [],
  call: ({ decision }) => ({ stance: decision, direction: decision === "VETO" ? -1 : 0, strength: null, ground: null }),
  claims: (reply) => reply.claims,
});
