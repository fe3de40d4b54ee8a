import * as z from "zod";
import { householdInput, membersOf } from "../household/members.ts";
import { operation } from "../operation.ts";
import { decimal, maybeDecimal } from "../shapes.ts";
import { lookAtAccount } from "./read-account.ts";
import { statusOf } from "./status-of.ts";

export const status = operation(
  {
    name: "status",
    about: "Equity, cash, holdings with their stops, drift from targets, and anything that needs the owner.",
    access: "read",
    syncFirst: true,
    input: householdInput,
    output: z.looseObject({
      currency: z.string(),
      equity: maybeDecimal,
      cash: z.record(z.string(), decimal),
      realizedGain: maybeDecimal,
      positions: z.array(
        z.looseObject({
          symbol: z.string(),
          quantity: decimal,
          costBasis: decimal,
          price: maybeDecimal,
          value: maybeDecimal,
          stop: maybeDecimal,
        }),
      ),
      warnings: z.array(z.string()),
    }),
  },
  async (desk, { household }) => {
    if (!household) return statusOf(await lookAtAccount(desk));
    const [desks, { statusOfAll }] = [await membersOf(desk, true), await import("../household/status-of-all.ts")];
    return statusOfAll(desks, await Promise.all(desks.map(async (member) => statusOf(await lookAtAccount(member)))));
  },
);
