import * as z from "zod";
import { phrase } from "../../words/phrase.ts";
import { claims, nothingIn, role, strength } from "./role.ts";

const DIRECTIONS = { "risk-on": 1, neutral: 0, "risk-off": -1 } as const;

export const macro = role({
  sees: ["market"],
  reply: z.object({
    stance: z.enum(["risk-on", "neutral", "risk-off"]),
    strength,
    score: z.int().min(-5).max(5),
    claims,
  }),
  // Headlines and exchange rates alone say too little to pass a strategy's "not riskOff".
  abstains: ({ market }) =>
    nothingIn(
      market.facts.filter(({ id }) => !/^(?:news|rate)\./.test(id)),
      market.gaps,
      phrase("gap.noMarket"),
    ),
  call: ({ stance, strength }) => ({ stance, direction: DIRECTIONS[stance], strength, ground: null }),
  claims: (reply) => reply.claims,
});
