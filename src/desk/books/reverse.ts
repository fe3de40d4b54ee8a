import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { wholeNumber } from "../../domain/fields.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { effectiveEntries, isBookEntry } from "../../domain/ledger/entries.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { operation } from "../operation.ts";
import { book, bookedShape, entryFields } from "./book.ts";

export const reverse = operation(
  {
    name: "reverse",
    about: "Corrects a mistake with a reversing entry. The books then read as if entry `seq` had never been made.",
    access: "books",
    changes: true,
    input: z.strictObject({ seq: wholeNumber(1, 1e12), key: entryFields.key, note: entryFields.note }),
    output: bookedShape,
  },
  async (desk, asked) => {
    const booked = await book(desk, asked, { type: "reversal", of: asked.seq }, async () => {
      const entry = effectiveEntries(await desk.journal.entries()).find(({ seq }) => seq === asked.seq);
      if (!entry)
        throw badInput(
          "UNKNOWN_ENTRY",
          `Entry ${asked.seq} is not in the books, or is reversed already. "countersign history" lists them.`,
        );
      if (entry.source === "broker")
        throw refused("BROKER_KEEPS_THE_BOOKS", `Entry ${asked.seq} is the broker's report, which cannot be reversed.`);
      return {};
    });
    // A mistyped number undoes another entry, so the reply says which one went.
    const undone = (await desk.journal.entries()).find(({ seq }) => seq === asked.seq);
    return undone && isBookEntry(undone)
      ? { ...booked, summary: phrase("common.labelled", { label: booked.summary, text: describeBooked(undone) }) }
      : booked;
  },
);
