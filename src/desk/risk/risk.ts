import * as z from "zod";
import { total } from "../../domain/money/unknown.ts";
import { exposureOf, type Profile } from "../../domain/risk/exposure.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { doubtsOf } from "../account/status-of.ts";
import type { Desk } from "../desk.ts";
import { householdInput, householdWarnings, membersOf } from "../household/members.ts";
import { researchOf } from "../market/asset-research.ts";
import { operation } from "../operation.ts";
import { maybeDecimal } from "../shapes.ts";
import { type AtRisk, atRiskIn, pooled } from "./at-risk.ts";
import { riskOfAll } from "./risk-of.ts";

/** Of each holding, and of the companies in a fund whose source gives no sectors. */
async function profilesOf(all: readonly AtRisk[]): Promise<Map<string | null, Profile>> {
  const profiles = new Map<string | null, Profile>();
  const read = async (desk: Desk, symbol: string): Promise<Profile> => {
    const profile = profiles.get(symbol) ?? (await researchOf(desk, symbol, desk.clock.now()));
    profiles.set(symbol, profile);
    return profile;
  };
  await Promise.all(
    all.map(async ({ desk, symbol, isListed }) => {
      const fund = symbol && isListed ? (await read(desk, symbol)).composition : null;
      if (!fund || Object.keys(fund.sectors).length > 0) return;
      for (const held of fund.holdings) if (held.symbol) await read(desk, held.symbol);
    }),
  );
  return profiles;
}

const figure = z.number().nullable();

export const risk = operation(
  {
    name: "risk",
    about:
      "What could I lose? Beta, volatility, the loss if every stop fills or the market falls 20%, 2008, 2020 and 2022 replayed on today's holdings, and exposure by sector and currency.",
    access: "read",
    syncFirst: true,
    input: householdInput,
    output: z.looseObject({
      beta: figure,
      volatility: figure,
      lossToStops: maybeDecimal,
      correlations: z.record(z.string(), z.record(z.string(), figure)),
      scenarios: z.array(z.looseObject({ name: z.string(), return: figure })),
    }),
  },
  async (desk, { household }) => {
    const desks = await membersOf(desk, household);
    const views = await Promise.all(desks.map(async (member) => ({ member, view: await lookAtAccount(member) })));
    const all = pooled(views.flatMap(({ member, view }) => atRiskIn(member, view)));
    const [equity, { currency }] = [total(views.map(({ view }) => view.account.equity)), desk.settings];
    const doubts = views.map(({ view }) => doubtsOf(view));
    const [figures, profiles] = await Promise.all([riskOfAll(desk, all, equity), profilesOf(all)]);
    return {
      ...figures,
      ...exposureOf(all, profiles, Number(equity ?? Number.NaN), currency),
      warnings: [
        ...figures.warnings,
        ...(doubts[0] ?? []),
        ...householdWarnings(
          desks,
          doubts.map(({ length }) => length),
          "risk",
        ),
      ],
    };
  },
);
