import * as z from "zod";
import { describeEntry } from "../../domain/describe-entry.ts";
import type { Entry } from "../../domain/entry.ts";
import { wholeNumber } from "../../domain/fields.ts";
import { markedIfTakenBack, takenBack } from "../../domain/history/taken-back.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import { entriesThen, stateThen } from "../account/state-then.ts";
import { operation } from "../operation.ts";
import { JOURNAL_FILE, readChain, START } from "./chain.ts";

export const log = operation(
  {
    name: "log",
    about: "The audit trail: the journal's latest entries of every kind, oldest first.",
    access: "read",
    despiteDamage: true,
    input: z.strictObject({ limit: wholeNumber(1, 1e7).default(50) }),
    output: z.looseObject({
      entries: z.array(z.looseObject({ seq: z.number(), type: z.string(), summary: z.string() })),
      total: z.number(),
    }),
  },
  async (desk, { limit }) => {
    const [entries, { orders }] = [await entriesThen(desk), await stateThen(desk)];
    const takers = takenBack(entries);
    const lastFills = new Map(entries.flatMap((entry) => (entry.type === "trade" ? [[entry.orderId, entry]] : [])));
    function summaryOf(entry: Entry): Text {
      const what = markedIfTakenBack(describeEntry(entry), takers.get(entry.seq) ?? null);
      // No entry says that an order has filled: its last fill does.
      const order =
        entry.type === "trade" && lastFills.get(entry.orderId) === entry && orders.orders[entry.orderId ?? ""];
      return order && order.state === "filled" ? phrase("history.filling", { what, id: order.id.slice(0, 8) }) : what;
    }
    return {
      total: entries.length,
      entries: entries.slice(-limit).map((entry) => ({ ...entry, summary: summaryOf(entry) })),
    };
  },
);

export const verifyJournal = operation(
  {
    name: "verify_journal",
    about: "Checks every line of the journal against its hash chain and its copy, and names the first bad one.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ ok: z.literal(true), entries: z.number(), head: z.string(), unfinishedBytes: z.number() }),
  },
  async ({ store, journal }) => {
    const bytes = (await store.readBytes(JOURNAL_FILE)) ?? Buffer.alloc(0);
    const { end, ...chain } = readChain(bytes, START);
    const damage = chain.damage ?? (await journal.damage());
    if (damage) throw damage;
    return { ok: true, entries: end.seq, head: end.hash, unfinishedBytes: bytes.length - end.offset };
  },
);
