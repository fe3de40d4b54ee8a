import * as z from "zod";
import type { RunInputs } from "../../domain/committee/inputs.ts";
import type { Ceiling } from "../../domain/committee/spending/budget.ts";
import { replyLengthsOf, type Tariff } from "../../domain/committee/spending/pacing.ts";
import { badInput } from "../../domain/errors.ts";
import { positiveDecimal, wholeNumber } from "../../domain/fields.ts";
import { priceOfModel } from "../../domain/settings/model.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { parseInput } from "../operation.ts";
import { loadRun, runIds } from "./run-files.ts";

const RUNS_REMEMBERED = 3;

export const ceilingInput = z.object({
  maxDollars: positiveDecimal.optional(),
  maxTokens: wholeNumber(1, 1e9).optional(),
});

/** The owner's own ceiling, from the command or else from the settings. */
export function ceilingSet(
  { settings: { model } }: Desk,
  { prompts }: RunInputs,
  given: z.input<typeof ceilingInput>,
): Ceiling {
  const { maxDollars = model.maxDollars, maxTokens = model.maxTokens } = parseInput(ceilingInput, given);
  const unpriced = Object.values(prompts ?? {}).find((voice) => !priceOfModel(model, voice.model));
  if (maxDollars && unpriced) throw badInput("NO_MODEL_PRICE", phrase("run.noModelPrice", { model: unpriced.model }));
  return { dollars: maxDollars ?? null, tokens: maxTokens ?? null };
}

export async function tariffOf(desk: Desk, { id, prompts }: RunInputs): Promise<Tariff> {
  const { model } = desk.settings;
  const ids = (await runIds(desk)).filter((other) => other !== id).slice(0, RUNS_REMEMBERED);
  const runs = await Promise.all(ids.map((other) => loadRun(desk, other).catch(() => [])));
  return {
    priceOf: (role) => priceOfModel(model, prompts?.[role]?.model ?? null),
    maxOutputTokens: model.maxOutputTokens,
    concurrency: model.concurrency,
    earlier: replyLengthsOf(runs.flat()),
  };
}
