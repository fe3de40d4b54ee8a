import * as z from "zod";
import { DeskError, refused } from "../../domain/errors.ts";
import { wholeNumber } from "../../domain/fields.ts";
import { aFew } from "../../domain/ledger/cautions.ts";
import type { ImportUndone } from "../../domain/ledger/entries.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import type { Currency } from "../../domain/money/currency.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { cashTotals } from "../../domain/statement/cancellations.ts";
import { phrase, sentences, type Text } from "../../domain/words/phrase.ts";
import { operation } from "../operation.ts";
import { decimal } from "../shapes.ts";
import { importsIn, type PastImport, undoing } from "./imports.ts";

export const importIdField = wholeNumber(1, 1e12).transform(String);

interface Summary extends Pick<PastImport, "id" | "format" | "from" | "to"> {
  entries: number;
}

export interface Undone extends Summary {
  cashChange: Record<Currency, DecimalText>;
  warnings: Text[];
}

const summaryOf = ({ id, format, from, to, entries }: PastImport): Summary => ({
  id,
  format,
  from,
  to,
  entries: entries.length,
});

export const correctedCaution = (corrected: number[]): Text[] =>
  corrected.length > 0 ? [phrase("import.hadCorrected", { seqs: aFew(corrected.map(String)) })] : [];

export const listImports = operation(
  {
    name: "imports",
    about: "The imports that stand, oldest first, each with the id that undoes it.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ imports: z.array(z.looseObject({ id: z.string(), format: z.string() })) }),
  },
  async ({ journal }) => ({ imports: importsIn(await journal.entries()).map(summaryOf) }),
);

export const undoImport = operation(
  {
    name: "undo-import",
    about: "Takes back all that an import booked. Its file can then be imported again.",
    access: "owner",
    changes: true,
    input: z.strictObject({
      id: importIdField,
      /** Undoes it though later entries spend its cash or sell its shares. */
      asIs: z.boolean().default(false),
    }),
    output: z.looseObject({ id: z.string(), entries: z.number(), cashChange: z.record(z.string(), decimal) }),
  },
  async ({ journal }, { id, asIs }): Promise<Undone> => {
    const found: Undone[] = [];
    const decide = async (): Promise<ImportUndone[]> => {
      const lines = await journal.entries();
      const { past, undone, corrected } = undoing(lines, id);
      const after = [...lines, { ...undone, seq: lines.length + 1, recordedAt: "", effectiveAt: "" }];
      const change = cashTotals(effectiveEntries(after), cashTotals(effectiveEntries(lines), new Map(), -1));
      const cashChange = Object.fromEntries(
        [...change].flatMap(([currency, cash]) => (cash.isZero() ? [] : [[currency, cash.toString()]])),
      );
      const settings = past.format.startsWith("openinvest") ? [phrase("import.settingsStay")] : [];
      found.push({ ...summaryOf(past), cashChange, warnings: [...correctedCaution(corrected), ...settings] });
      return [undone];
    };
    await journal.transact(decide, { reported: asIs }).catch((error: unknown) => {
      if (found.length === 0 || !(error instanceof DeskError) || error.kind !== "refused") throw error;
      throw refused(error.code, sentences(error.said, phrase("import.stillNeeded", { id })));
    });
    // A transaction that was not refused has decided once.
    return found[0] as Undone;
  },
);
