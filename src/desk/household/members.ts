import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { yesOrNo } from "../../domain/fields.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { commandLine, phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { voiceOf } from "../operation.ts";

export const householdInput = z.strictObject({ household: yesOrNo.default(false) });

/** This desk, and the others where they are asked for. Their figures are to be added, so they share one base currency. */
export async function membersOf(desk: Desk, household: boolean): Promise<[Desk, ...Desk[]]> {
  if (!household) return [desk];
  if (desk.settings.household.length === 0) throw badInput("NO_HOUSEHOLD", phrase("household.none"));
  const others = await desk.household();
  const base = desk.settings.currency;
  for (const { name, settings } of others) {
    const { currency } = settings;
    if (currency !== base) throw refused("CURRENCY_MISMATCH", phrase("household.currency", { name, currency, base }));
  }
  return [desk, ...others];
}

/** What a reader of added figures should know of the other desks. Their own warnings hold commands that only work there. */
export function householdWarnings([own, ...others]: [Desk, ...Desk[]], counts: number[], command: string): Text[] {
  return others.flatMap((desk, index) => {
    const { name } = desk;
    const count = counts[index + 1] ?? 0;
    return [
      desk.venue.money !== own.venue.money && phrase("household.mixed", { name, own: own.name }),
      desk.venue.books !== "owner" && phrase("household.unsynced", { name }),
      count > 0 && phrase("household.warnings", { name, count, command: commandLine(command, voiceOf(desk)) }),
    ].flatMap((warning) => warning || []);
  });
}
