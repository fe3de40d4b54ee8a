import * as z from "zod";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { isBookEntry } from "../../domain/ledger/entries.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { operation } from "../operation.ts";
import { BOOKING, book, entryFields, entryNumber } from "./book.ts";
import { entriesNumbered, refuseIfReported } from "./slot.ts";

export const reverse = operation(
  {
    ...BOOKING,
    name: "reverse",
    about: "Corrects a mistake with a reversing entry. The books then read as if entry `seq` had never been made.",
    input: z.strictObject({ seq: entryNumber, key: entryFields.key, note: entryFields.note }),
  },
  async (desk, asked) => {
    const booked = await book(
      desk,
      asked,
      "reversal",
      () => ({ of: asked.seq }),
      async () => {
        refuseIfReported(await entriesNumbered(desk, [asked.seq]));
        return {};
      },
    );
    // A mistyped number undoes another entry, so the reply says which one went.
    const undone = (await desk.journal.entries()).find(({ seq }) => seq === asked.seq);
    return undone && isBookEntry(undone)
      ? { ...booked, summary: phrase("common.labelled", { label: booked.summary, text: describeBooked(undone) }) }
      : booked;
  },
);
