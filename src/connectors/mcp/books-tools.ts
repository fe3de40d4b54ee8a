import type * as z from "zod";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "../../desk/books/cash.ts";
import { recordOpening, recordPrice, recordSplit, recordTrade } from "../../desk/books/holdings.ts";
import { reverse } from "../../desk/books/reverse.ts";
import type { Desk } from "../../desk/desk.ts";
import { type Operation, parseInput } from "../../desk/operation.ts";
import { moneyBadge } from "../../documents/ticket.ts";
import { badInput } from "../../domain/errors.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { cellText } from "../../domain/words/document.ts";
import { exposeHidden } from "../../domain/words/hidden-text.ts";
import { PLAIN_ENGLISH } from "../../domain/words/phrase.ts";
import { wrap } from "../../terminal/layout.ts";
import { FORM_LINES, FORM_WIDTH } from "./owner-form.ts";
import type { Tool } from "./tool.ts";

/** Everything that bears on a figure, as the operation read it. The one free text comes last, and in quotes. */
function termsOf({ key, note, broker, ...terms }: Record<string, unknown>): string {
  const figures = Object.entries(terms).map(([name, value]) => `${name} ${[value].flat().join(":")}`);
  return exposeHidden([...figures, ...(broker ? [`broker ${JSON.stringify(broker)}`] : [])].join(", "));
}

/** A number alone would not tell the owner what is being undone. */
async function reversedEntry({ journal }: Desk, { seq }: { seq: number }): Promise<string> {
  const entry = effectiveEntries(await journal.entries()).find((each) => each.seq === seq);
  return `entry ${seq}: ${entry ? exposeHidden(describeBooked(entry).text) : "not in the books"}`;
}

function booksTool<Input extends z.ZodObject>(
  operation: Operation<Input, object>,
  command: string,
  describe: (desk: Desk, asked: z.output<Input>) => string | Promise<string> = (_, asked) => termsOf(asked),
): Tool {
  const { name, about, input, output } = operation.spec;
  return {
    ...{ name, input, output, access: "books", destructive: true },
    about: `${about} The owner confirms it in a form.`,
    async call(desk, given, owner) {
      const otherwise = `The owner can do it in a terminal: countersign ${command} --help`;
      const lines = [
        `Change the books: ${name.replace("_", " ")} (${cellText(moneyBadge(desk.venue.name), PLAIN_ENGLISH)})`,
        ...wrap(await describe(desk, parseInput(input, given)), FORM_WIDTH),
      ];
      if (lines.length > FORM_LINES) throw badInput("TOO_LONG", `The form cannot show all of that entry. ${otherwise}`);
      await owner.confirm({ lines, label: "Book this entry", otherwise });
      // It has just passed the operation's own schema.
      return operation(desk, given as z.input<Input>);
    },
  };
}

export const BOOKS_TOOLS: Tool[] = [
  booksTool(deposit, "deposit"),
  booksTool(withdraw, "withdraw"),
  booksTool(recordTrade, "record"),
  booksTool(recordOpening, "record"),
  booksTool(recordIncome, "record"),
  booksTool(recordFee, "record"),
  booksTool(recordExchange, "record"),
  booksTool(recordSplit, "record"),
  booksTool(recordPrice, "record"),
  booksTool(reverse, "record reversal", reversedEntry),
];
