import * as z from "zod";
import { describeEntry } from "../../domain/describe-entry.ts";
import type { Entry } from "../../domain/entry.ts";
import { badInput } from "../../domain/errors.ts";
import { dayField, symbolField, wholeNumber, yesOrNo } from "../../domain/fields.ts";
import { HISTORY_KINDS, type HistoryKind, kindOf } from "../../domain/history/kinds.ts";
import { type Stories, type StoryStep, storiesOf } from "../../domain/history/story.ts";
import { markedIfTakenBack, takenBack } from "../../domain/history/taken-back.ts";
import { symbolsOf } from "../../domain/ledger/books.ts";
import {
  type BookEntry,
  dayOfEntry,
  effectiveEntries,
  isBookEntry,
  isUnsettled,
  OPENING_TIME,
} from "../../domain/ledger/entries.ts";
import type { Day } from "../../domain/time.ts";
import { phrase, type Text, textOf } from "../../domain/words/phrase.ts";
import { entriesThen, stateThen } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";

/** The entries that count at the desk's time, in the order the books take them. */
export const booksSoFar = async (desk: Desk): Promise<BookEntry[]> => effectiveEntries(await entriesThen(desk));

export type HistoryRow = Entry & {
  /** Null for a desk's opening cash, which precedes every date. */
  date: Day | null;
  summary: Text;
  /** With the kinds `all` and `order`: its ticket and that ticket's story, and the entry that took it back. */
  told?: { ticketId: string | null; story: StoryStep[]; takenBackBy: number | null };
};

const input = z.strictObject({
  symbol: symbolField.optional(),
  kind: z.enum(HISTORY_KINDS).optional(),
  from: dayField.optional(),
  to: dayField.optional(),
  text: z.string().max(200).optional(),
  limit: wholeNumber(1, 1e7).default(100),
  /** Only what waits for the owner. */
  unsettled: yesOrNo.optional(),
});

/** The desk's own housekeeping, which `log` shows. */
const isHousekeeping = ({ type }: Entry): boolean =>
  ["desk", "orders-settled", "plan-settled", "basket"].includes(type);

const dateOf = (entry: Entry): Day | null => (entry.effectiveAt === OPENING_TIME ? null : dayOfEntry(entry));

function symbolsIn(entry: Entry): unknown[] {
  if (isBookEntry(entry)) return symbolsOf(entry);
  // Any other entry names its symbol itself, or in the one thing that it carries.
  return [entry, ...Object.values(entry)].map((part) => Object(part).symbol);
}

/** An order is one row: its fill, or its ticket if nothing filled. */
function rowsOf(journal: Entry[], kind: HistoryKind | undefined, stories: Stories): Entry[] {
  if (kind !== "all" && kind !== "order" && kind !== "verdict" && kind !== "other")
    return effectiveEntries(journal).filter((entry) => !kind || kindOf(entry) === kind);
  const isListed = (entry: Entry): boolean => {
    const ticket = stories.ticketOf(entry);
    if (!ticket)
      return !isHousekeeping(entry) && (kind === "all" ? kindOf(entry) !== "verdict" : kindOf(entry) === kind);
    const isRow = entry.type === "trade" || (entry.type === "ticket" && !stories.hasFill(ticket));
    return isRow && (kind === "all" || kind === "order");
  };
  return journal
    .filter(isListed)
    .sort((a, b) => Number(a.effectiveAt > b.effectiveAt) - Number(a.effectiveAt < b.effectiveAt));
}

/** As people type it: in any case or width, and with or without the commas of a figure. */
const plain = (text: string): string => text.normalize("NFKC").toLowerCase().replaceAll(",", "");

export const history = operation(
  {
    name: "history",
    about:
      "The latest entries of the books, oldest first: trades, cash, income and splits. Narrow them by symbol, kind, date or text. The kinds all and order tell each order's story from ticket to fill.",
    access: "read",
    despiteDamage: true,
    syncFirst: true,
    input,
    output: z.looseObject({ entries: z.array(z.looseObject({})), total: z.number() }),
  },
  async (desk, { symbol, kind, from, to, text = "", limit, unsettled }) => {
    if (from && to && from > to) throw badInput("BAD_INPUT", phrase("history.backwards", { from, to }));
    const [journal, { orders }] = [await entriesThen(desk), await stateThen(desk)];
    const isTold = kind === "all" || kind === "order" || kind === "other";
    const takers = takenBack(isTold ? journal : []);
    const counting = isTold ? journal.filter(({ seq }) => !takers.has(seq)) : [];
    const stories = storiesOf(counting, orders, desk.clock.now(), desk.venue.books === "owner");

    function rowOf(entry: Entry): HistoryRow {
      const [ticket, takenBackBy] = [stories.ticketOf(entry), takers.get(entry.seq) ?? null];
      const what = entry.type === "ticket" ? stories.headline(entry.ticket) : describeEntry(entry);
      const row = { ...entry, date: dateOf(entry), summary: markedIfTakenBack(what, takenBackBy) };
      if (!isTold) return row;
      const story = ticket && takenBackBy === null ? stories.steps(ticket) : [];
      return { ...row, told: { ticketId: ticket?.id ?? null, story, takenBackBy } };
    }
    const words = plain(text).split(/\s+/).filter(Boolean);
    function hasWords(entry: Entry): boolean {
      const { summary, told } = rowOf(entry);
      const said = plain(
        [summary, ...(told?.story ?? []).map((step) => step.text)].map((part) => textOf(part)).join(" "),
      );
      return words.every((word) => said.includes(word));
    }

    const found = rowsOf(journal, kind, stories).filter(
      (entry) =>
        (!symbol || symbolsIn(entry).includes(symbol)) &&
        (!unsettled || (isBookEntry(entry) && isUnsettled(entry) && !takers.has(entry.seq))) &&
        (!from || (dateOf(entry) ?? "") >= from) &&
        (!to || (dateOf(entry) ?? "") <= to) &&
        (words.length === 0 || hasWords(entry)),
    );
    // An order that filled in parts is told once, at its last part.
    const rows = found.slice(-limit).map(rowOf);
    const lastParts = new Map(rows.map((row) => [("orderId" in row && row.orderId) || row.seq, row]));
    const tellers = new Set(lastParts.values());
    for (const row of rows) if (row.told && !tellers.has(row)) row.told.story = [];
    return { total: found.length, entries: rows };
  },
);
