import * as z from "zod";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { operation } from "../operation.ts";
import { exportId } from "./row-ids.ts";

export const exportBooks = operation(
  {
    name: "export",
    about: "The books as the plain CSV, without reversed entries.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ rows: z.number(), csv: z.string() }),
  },
  async (desk) => {
    const deskId = (await desk.journal.read()).opened?.id ?? "";
    const now = desk.clock.now();
    const entries = effectiveEntries(await desk.journal.entries())
      .filter(({ effectiveAt }) => effectiveAt <= now)
      .map((entry) => Object.assign(entry, { externalId: exportId(deskId, entry) }));
    return { rows: entries.length, csv: await desk.statements.write(entries, desk.settings.currency) };
  },
);
