import * as z from "zod";
import { VERDICT_DIRECTIONS, VERDICTS } from "../verdict.ts";
import { claims, role, symbol } from "./role.ts";

export const cio = role({
  sees: ["company", "opinions", "debate", "evidence", "strategies", "thesis", "owner", "insights"],
  reply: z.object({
    symbol,
    verdict: z.enum(VERDICTS),
    confidence: z.number().min(0).max(1),
    strategy: z.string().max(80).nullable(),
    memo: claims,
  }),
  call: ({ verdict, confidence }) => ({
    stance: verdict,
    direction: VERDICT_DIRECTIONS[verdict],
    strength: Math.round(confidence * 100) / 10,
    ground: null,
  }),
  claims: (reply) => reply.memo,
});
