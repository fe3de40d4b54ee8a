import { advance, type DeskState, EMPTY_STATE } from "../../domain/desk-state.ts";
import type { Draft, Entry } from "../../domain/entry.ts";
import { badInput, failed } from "../../domain/errors.ts";
import { openTickets, waitingTickets } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { phrase, type Text, textOf } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { JOURNAL_FILE, seal, shortHash } from "../journal/chain.ts";
import { formatRaise } from "../journal/journal.ts";
import { conflictedCopies, isSameDesk, rivalsAmong } from "../journal/safeguard.ts";
import { carry } from "./carry.ts";
import { dealtWith, type Link, type Source, salvage, type Unproved } from "./salvage.ts";

/** The journal as a repair would leave it. */
export interface Mended {
  sources: Source[];
  bytes: Buffer;
  state: DeskState;
  /** Entries that return to their own place, and those that are booked after the journal's. */
  restored: Link[];
  merged: Link[];
  needless: Link[];
  /** Entries that the owner chose to go without. */
  leftOut: Link[];
  lost: Unproved[];
  foreign: Unproved[];
  closed: Ticket[];
  warnings: Text[];
}

export interface MendOptions {
  from?: { name: string; bytes: Buffer };
  asIs?: boolean;
}

async function sourcesOf({ store, journal }: Desk, from: MendOptions["from"]): Promise<Source[]> {
  const copy = await journal.copy();
  const own: Source[] = [
    { name: JOURNAL_FILE, bytes: (await store.readBytes(JOURNAL_FILE)) ?? Buffer.alloc(0), role: "journal" },
    ...(copy ? [{ name: copy.path, bytes: copy.read(), role: "copy" } as const] : []),
  ];
  const isOurs = ({ bytes }: { bytes: Buffer }): boolean => own.every((source) => isSameDesk(source.bytes, bytes));
  if (from && !isOurs(from)) throw badInput("WRONG_DESK", phrase("repair.otherDesk", { file: from.name }));
  const others = [...(await conflictedCopies(store, rivalsAmong(await store.list("")))), ...(from ? [from] : [])];
  return [...own, ...others.filter(isOurs).map((other): Source => ({ ...other, role: "other" }))];
}

/**
 * An approval that comes back unsent must not send an order now. Where entries are gone, an open ticket's approval may
 * be among them, and approving it again would buy twice.
 */
function ticketsToClose({ orders, through }: DeskState, returned: Link[], hasGaps: boolean): Ticket[] {
  const approvals = new Set(returned.flatMap(({ line }) => (line.type === "approval" ? line.ticketId : [])));
  return [
    ...waitingTickets(orders).filter(({ id }) => hasGaps || approvals.has(id)),
    ...(hasGaps ? openTickets(orders, through) : []),
  ];
}

/** Works out the repair, and writes nothing. */
export async function mend(desk: Desk, { from, asIs }: MendOptions = {}): Promise<Mended> {
  const sources = await sourcesOf(desk, from);
  const everything = salvage(sources);
  const own = asIs ? salvage(sources.slice(0, 1)) : everything;
  const { trunk, lost, foreign } = own;
  if (trunk.length === 0) throw failed("JOURNAL_LOST", phrase("repair.noStart"));
  const { added, needless } = carry(own);
  const settled = dealtWith(trunk);
  const taken = new Set([...trunk, ...own.strays].map(({ line }) => line.hash));
  const isNew = ({ line }: Link): boolean => !settled.has(shortHash(line.hash));
  const leftOut = [...everything.trunk, ...everything.strays].filter(
    (link) => !taken.has(link.line.hash) && isNew(link),
  );

  const lines = trunk.map(({ line }) => line);
  const before = advance(EMPTY_STATE, lines, null);
  const carried = added.map(({ entry }) => entry);
  const after = added.length > 0 ? advance(EMPTY_STATE, [...lines, ...carried], null) : before;
  const [restored, merged] = [trunk.filter(({ isInPlace }) => !isInPlace), added.map(({ link }) => link)];
  const closed = ticketsToClose(after.state, [...restored, ...merged], lost.length + leftOut.length > 0);
  const settles = [...own.strays.filter(isNew), ...leftOut].map(({ line }) => shortHash(line.hash));
  const reason = phrase("repair.ticketClosed");
  const drafts: Draft[] = closed.map(({ id }) => ({ type: "ticket-closed", ticketId: id, ending: "lapsed", reason }));
  if (settles.length + lost.length > 0)
    drafts.push({ type: "repair", merged: merged.length, dropped: lost.length + leftOut.length, settles });
  const notes = (drafts.length > 0 ? [...formatRaise(after.state), ...drafts] : []).map(
    (draft, index, { length }): Entry => ({
      seq: after.state.seq + index + 1,
      recordedAt: desk.clock.wall(),
      effectiveAt: desk.clock.now(),
      ...draft,
      ...(index === length - 1 && { commit: true }),
    }),
  );
  const tail = seal([...carried, ...notes], lines.at(-1)?.hash ?? "").text;
  const known = new Set(before.faults.map(({ message }) => textOf(message)));
  return {
    sources,
    bytes: Buffer.from(`${trunk.map(({ text }) => text).join("\n")}\n${tail}`),
    state: advance(after.state, notes, null).state,
    restored,
    merged: merged.filter(({ isInPlace }) => !isInPlace || lost.length === 0),
    needless,
    leftOut,
    lost,
    foreign,
    closed,
    warnings: after.faults.flatMap(({ message }) => (known.has(textOf(message)) ? [] : message)),
  };
}
