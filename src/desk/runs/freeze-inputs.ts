import * as z from "zod";
import { DEFAULT_ROUNDS, MAX_ROUNDS } from "../../domain/committee/debate.ts";
import type { RunInputs } from "../../domain/committee/inputs.ts";
import type { RoleName } from "../../domain/committee/roles/registry.ts";
import { DRIVERS, type Driver } from "../../domain/committee/verdict.ts";
import { badInput } from "../../domain/errors.ts";
import { symbolField, wholeNumber } from "../../domain/fields.ts";
import { modelFor } from "../../domain/settings/model.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { insightsAt } from "../scorecard/insights.ts";
import { checkRoleName, voicesOf } from "./prompts.ts";
import { sense } from "./sense.ts";

const MAX_SYMBOLS = 100;

export const runRequest = z.object({
  symbols: z.array(symbolField).max(MAX_SYMBOLS).default([]),
  /** The `analysts` setting by default. */
  analysts: z.enum(DRIVERS).optional(),
  rounds: wholeNumber(1, MAX_ROUNDS).default(DEFAULT_ROUNDS),
  top: wholeNumber(1, MAX_SYMBOLS).default(1),
});

export type RunRequest = z.output<typeof runRequest>;

export async function voicesFor(desk: Desk, driver: Driver): Promise<Pick<RunInputs, "prompts" | "promptHash">> {
  if (driver === "rules") return { prompts: null, promptHash: null };
  if (driver === "host") return voicesOf(desk, () => null);
  const { model } = desk.settings;
  for (const role of Object.keys(model.roles)) checkRoleName(role, `desk.md: model.roles.${role}`);
  return voicesOf(desk, (role: RoleName) => {
    const name = modelFor(model, role);
    if (!name) throw badInput("NO_MODEL", phrase("run.noModel", { provider: model.provider }));
    return name;
  });
}

/** Everything that a run will ever depend on. Nothing is stored yet. */
export async function freezeInputs(
  desk: Desk,
  id: string,
  { symbols, analysts, rounds, top }: RunRequest,
): Promise<RunInputs> {
  const startedAt = desk.clock.wall();
  const driver = analysts ?? desk.settings.analysts;
  const voices = await voicesFor(desk, driver);
  const sensed = await sense(desk, [...new Set(symbols)]);
  const insights = (await insightsAt(desk)).map(({ lesson }) => lesson);
  return { id, startedAt, driver, ...voices, rounds, top, owner: desk.settings.profile, insights, ...sensed };
}
