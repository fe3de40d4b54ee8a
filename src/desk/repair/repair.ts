import { hash } from "node:crypto";
import * as z from "zod";
import { describeEntry } from "../../domain/describe-entry.ts";
import { refused } from "../../domain/errors.ts";
import { describeTerms } from "../../domain/orders/order.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { JOURNAL_FILE, shortHash } from "../journal/chain.ts";
import { requireWhole } from "../journal/whole.ts";
import { operation } from "../operation.ts";
import { type Mended, type MendOptions, mend } from "./mend.ts";
import type { Link, Unproved } from "./salvage.ts";

export interface Found {
  /** Its number in the file that it was found in. */
  seq: number;
  recordedAt: string;
  summary: Text;
  file: string;
}

const foundOf = ({ line, source }: Link): Found => ({
  seq: line.seq,
  recordedAt: line.recordedAt,
  summary: describeEntry(line),
  file: source.name,
});

export const describeUnproved = ({ file, line, text, missing }: Unproved): Text =>
  missing
    ? phrase("repair.missing", { file, line, from: missing[0], to: missing[1], count: missing[1] - missing[0] + 1 })
    : phrase("repair.line", { file, line, text: text.slice(0, 300) });

/** Every file that is replaced or removed is kept first, and the journal goes in whole or not at all. */
async function write({ store, journal }: Desk, { sources, bytes }: Mended, from?: string): Promise<string[]> {
  const kept: string[] = [];
  const rivals = sources.filter(({ role, name }) => role === "other" && name !== from);
  for (const source of sources) {
    const isContained = bytes.subarray(0, source.bytes.length).equals(source.bytes);
    if (source.name === from || source.bytes.length === 0) continue;
    if (source.role === "copy" ? isContained : source.role === "journal" && bytes.equals(source.bytes)) continue;
    const kind = { journal: "damaged", copy: "copy", other: "conflicted" }[source.role];
    const name = `journal.${kind}-${shortHash(hash("sha256", source.bytes)).slice(0, 8)}.txt`;
    await store.replace(name, source.bytes);
    kept.push(name);
  }
  if (!sources[0]?.bytes.equals(bytes)) await store.replace(JOURNAL_FILE, bytes);
  await (await journal.copy())?.replace(bytes);
  for (const { name } of rivals) await store.remove(name);
  return kept;
}

const found = z.array(z.looseObject({ seq: z.number(), summary: z.string() }));

export const repair = operation(
  {
    name: "repair",
    about: "Shows what is wrong with the journal, and mends it from its copy, conflicted copies or conflict markers.",
    access: "owner",
    despiteDamage: true,
    input: z.strictObject({
      commit: z.boolean().default(false),
      /** One more journal of this desk to take entries from. */
      from: z.object({ name: z.string(), bytes: z.custom<Buffer>(Buffer.isBuffer) }).optional(),
      /** Go on without the entries that no file has whole. */
      dropLost: z.boolean().default(false),
      /** The journal is as the owner wants it, so nothing is brought back. */
      asIs: z.boolean().default(false),
    }),
    output: z.looseObject({
      damage: z.string().nullable(),
      committed: z.boolean(),
      restored: found,
      merged: found,
      lost: z.array(z.looseObject({ file: z.string(), line: z.number(), text: z.string() })),
      kept: z.array(z.string()),
    }),
  },
  async (desk, { commit, dropLost, ...options }) => {
    const damage = (await desk.journal.damage())?.said ?? null;
    // A whole journal is left byte for byte as it is, with its own line ends, and only its copy is renewed.
    const isNeeded = damage !== null || options.from !== undefined;
    const work = async (given: MendOptions): Promise<[Mended | null, string[]]> => {
      const mended = isNeeded ? await mend(desk, given) : null;
      if (!commit) return [mended, []];
      if (!mended) {
        await (await desk.journal.copy())?.replace((await desk.store.readBytes(JOURNAL_FILE)) ?? Buffer.alloc(0));
        return [null, []];
      }
      const [first] = mended.lost;
      if (first && !dropLost)
        throw refused(
          "ENTRIES_LOST",
          phrase("repair.refused", { count: mended.lost.length, first: describeUnproved(first) }),
        );
      return [mended, await write(desk, mended, options.from?.name)];
    };
    const [mended, kept] = await (commit ? desk.store.lock("journal", () => work(options)) : work(options));
    if (commit) await requireWhole(desk).then(desk.afterChange);
    return {
      damage,
      committed: commit,
      entries: (mended?.state ?? (await desk.journal.read())).seq,
      restored: mended?.restored.map(foundOf) ?? [],
      merged: mended?.merged.map(foundOf) ?? [],
      needless: mended?.needless.map(foundOf) ?? [],
      leftOut: mended?.leftOut.map(foundOf) ?? [],
      lost: mended?.lost ?? [],
      foreign: mended?.foreign ?? [],
      closedTickets: mended?.closed.map((ticket) => ({ id: ticket.id, terms: describeTerms(ticket) })) ?? [],
      warnings: mended?.warnings ?? [],
      kept,
    };
  },
);
