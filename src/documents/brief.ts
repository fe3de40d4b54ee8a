import * as z from "zod";
import { type Brief, brief } from "../desk/brief/brief.ts";
import type { BriefEvent } from "../desk/brief/events.ts";
import { markBriefRead } from "../desk/brief/mark.ts";
import { yesOrNo } from "../domain/fields.ts";
import { addDays } from "../domain/time.ts";
import type { Block, Cell, Document } from "../domain/words/document.ts";
import {
  documentOf,
  labelled,
  nextStep,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase } from "../domain/words/phrase.ts";
import { change, gain, money, moneyInWords } from "./figures.ts";
import { defineReport } from "./report.ts";

/** How many of each kind fit one screen. A kind that is not here is always shown whole. */
const EVENTS_SHOWN: Record<string, number> = { fill: 12, dividend: 4, cash: 3, action: 4, order: 4 };
const TODO_SHOWN: Record<string, number> = { "near-stop": 3, earnings: 3, dividend: 2, "long-term": 2 };

function firstOfEach<Item extends { kind: string }>(items: Item[], most: Record<string, number>): Item[] {
  const counts: Record<string, number> = {};
  return items.filter(({ kind }) => {
    counts[kind] = (counts[kind] ?? 0) + 1;
    return counts[kind] <= (most[kind] ?? Number.POSITIVE_INFINITY);
  });
}

function eventRow({ day, kind, text }: BriefEvent): [Text, Cell] {
  if (kind === "alert") return [day, toned("warn", phrase("brief.alert", { text }))];
  return [day, kind === "stop-out" ? toned("bad", text) : text];
}

export function briefDocument(result: Brief, all = false): Document {
  const { currency, since, movers } = result;
  const events = all ? result.events : firstOfEach(result.events.toReversed(), EVENTS_SHOWN).reverse();
  const todo = all ? result.todo : firstOfEach(result.todo, TODO_SHOWN);
  const [from] = [since, addDays(result.events[0]?.day ?? result.day, -1)].sort();
  const more = (count: number): Block | false =>
    count > 0 && nextStep(toned("muted", phrase("brief.more", { count })), `brief --since ${from} --all`);
  return documentOf(
    paragraph(toned("muted", phrase("status.title", { day: result.day, money: moneyInWords(result.broker) }))),
    labelled(
      [phrase("status.equity"), toned("strong", money(result.equity, currency))],
      [phrase("status.cash"), money(result.cash, currency)],
      movers.length > 0 && [phrase("brief.gainSince", { since }), gain(result.gain, currency)],
    ),
    tableOf(
      movers,
      [phrase("brief.movedMost"), ({ symbol }) => symbol],
      [phrase("status.gain"), (mover) => gain(mover.gain), "numeric"],
      [phrase("brief.return"), (mover) => change(mover.change), "numeric"],
    ),
    section(
      phrase("brief.happened"),
      events.length > 0 ? labelled(...events.map(eventRow)) : paragraph(toned("muted", phrase("brief.nothingNew"))),
      more(result.events.length - events.length),
    ),
    section(
      phrase("brief.todo"),
      todo.length > 0 ? todo.map(({ text, step }) => nextStep(text, step)) : paragraph(phrase("brief.nothingToDo")),
      more(result.todo.length - todo.length),
    ),
    warningsOf(result.warnings),
  );
}

export const report = defineReport({
  operation: brief,
  about: phrase("about.brief"),
  view: z.strictObject({ all: yesOrNo.default(false) }),
  flags: {
    since: ["start at that day's close, and leave what you have not yet read unread", "date"],
    all: ["list everything, however long"],
  },
  examples: ["brief", "brief --since 2024-06-28"],
  document: (result, _, { all }) => briefDocument(result, all),
  async seenByOwner({ mark }, desk, { since }) {
    if (!since) await markBriefRead(desk, { mark });
  },
});
