import * as z from "zod";

/** The parts that operations' output schemas share. Money and quantities are decimal strings. */
export const decimal = z.string();
export const maybeDecimal = z.string().nullable();

export const ticketShape = z.looseObject({
  id: z.string(),
  symbol: z.string(),
  side: z.enum(["buy", "sell"]),
  quantity: decimal,
  limit: maybeDecimal,
  stop: maybeDecimal,
  strategy: z.string().nullable(),
  estimatedCost: maybeDecimal,
  stopCovers: maybeDecimal.optional(),
  basket: z.string().nullable().optional(),
  expiresAt: z.string(),
});

export const orderShape = z.looseObject({
  id: z.string(),
  symbol: z.string(),
  side: z.enum(["buy", "sell"]),
  type: z.enum(["market", "limit", "stop"]),
  quantity: decimal,
  state: z.string(),
  fillPrice: maybeDecimal,
});

export const riskShape = z.looseObject({
  decision: z.enum(["APPROVE", "APPROVE_WITH_CHANGES", "VETO"]),
  findings: z.array(z.looseObject({ code: z.string(), message: z.string() })),
});

export const idField = z.string().trim().toLowerCase().min(1).max(64);

export const reasonField = z.string().trim().max(500);

export const basketShape = z.looseObject({
  id: z.string(),
  ticketIds: z.array(z.string()),
  weights: z.array(z.object({ symbol: z.string(), target: z.number(), before: z.number(), after: z.number() })),
});
