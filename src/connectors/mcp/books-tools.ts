import type * as z from "zod";
import { BOOKINGS } from "../../desk/books/bookings.ts";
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

type Terms = Record<string, unknown> & { seq?: number; replaces?: number[] };

const valueText = (value: unknown): string =>
  typeof value === "object" && value !== null ? Object.values(value).join(":") : String(value);

/** Everything that bears on a figure, as the operation read it. The one free text comes last, and in quotes. */
async function termsOf(desk: Desk, { key, note, broker, seq, replaces, ...terms }: Terms): Promise<string> {
  const entries = seq || replaces ? effectiveEntries(await desk.journal.entries()) : [];
  // A number alone would not tell the owner what is being changed.
  const named = (number: number): string => {
    const entry = entries.find((each) => each.seq === number);
    return `entry ${number}: ${entry ? describeBooked(entry).text : "not in the books"}`;
  };
  return exposeHidden(
    [
      ...Object.entries(terms).map(([name, value]) => `${name} ${valueText(value)}`),
      ...(seq ? [named(seq)] : []),
      ...(replaces ?? []).map((number) => `replaces ${named(number)}`),
      ...(broker ? [`broker ${JSON.stringify(broker)}`] : []),
    ].join(", "),
  );
}

function booksTool(operation: Operation<z.ZodObject, object>, command: string): Tool {
  const { name, about, input, output } = operation.spec;
  return {
    name,
    input,
    output,
    access: "books",
    destructive: true,
    about: `${about} The owner confirms it in a form.`,
    async call(desk, given, owner) {
      const otherwise = `The owner can do it in a terminal: countersign ${command} --help`;
      const lines = [
        `Change the books: ${name.replaceAll("_", " ")} (${cellText(moneyBadge(desk.venue.name), PLAIN_ENGLISH)})`,
        ...wrap(await termsOf(desk, parseInput(input, given)), FORM_WIDTH),
      ];
      if (lines.length > FORM_LINES) throw badInput("TOO_LONG", `The form cannot show all of that entry. ${otherwise}`);
      await owner.confirm({ lines, label: "Book this entry", otherwise });
      // It has just passed the operation's own schema.
      return operation(desk, given as Terms);
    },
  };
}

export const BOOKS_TOOLS: Tool[] = [
  ...Object.entries(BOOKINGS).map(([route, booking]) => booksTool(booking, route.split("/")[1] ?? "")),
  booksTool(reverse, "record reversal"),
];
