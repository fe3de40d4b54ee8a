import { status } from "../../desk/account/status.ts";
import { callFresh } from "../../desk/account/sync-account.ts";
import type { Desk } from "../../desk/desk.ts";
import { standingsOf } from "../../desk/jobs/standing.ts";
import type { Closing } from "../../desk/journal/chain.ts";
import { ticketLink } from "../../desk/passkeys/address.ts";
import type { Asking } from "../../documents/basket.ts";
import { askingCard, askingsOf } from "../../documents/basket.ts";
import { describeEntry } from "../../domain/describe-entry.ts";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Entry } from "../../domain/entry.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { isBookEntry } from "../../domain/ledger/entries.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { openTickets } from "../../domain/orders/order-book.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import { SCHEDULE_KEY } from "../../domain/schedule/job.ts";
import type { Instant } from "../../domain/time.ts";
import type { Document } from "../../domain/words/document.ts";
import { documentOf, labelled, nextStep, paragraph } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";

interface Notice {
  document: Document;
  /** Names news that a reply may have given already. */
  topic?: string;
}

export const haltTopic = (since: Instant): string => `halt:${since}`;

export const haltNotice = (reason: Text): Document => [
  paragraph(phrase("chat.halted", { reason })),
  nextStep(phrase("chat.liftAt"), "resume"),
];

export async function offerOf(desk: Desk, asking: Asking): Promise<Document> {
  // The news must go out even if the list of passkeys cannot be read.
  const link = await ticketLink(desk, asking.id).catch(() => null);
  return documentOf(
    askingCard(asking, desk.venue.name),
    link && [paragraph(phrase("passkey.approveAt")), paragraph(link)],
    nextStep(phrase("chat.approveAt"), `approve ${asking.id}`),
    nextStep(phrase("chat.sayNo"), `reject ${asking.id}`),
  );
}

/** A ticket or a halt that is over by now is no news. */
async function noticeOf(desk: Desk, state: DeskState, entry: Entry): Promise<Notice | null> {
  switch (entry.type) {
    case "ticket":
    case "basket": {
      const open = openTickets(state.orders, desk.clock.now());
      const id = entry.type === "ticket" ? entry.ticket.id : entry.basket.id;
      const asking = askingsOf(open, basketsOf(state.orders, open)).find((each) => each.id === id);
      return asking ? { document: [paragraph(phrase("chat.newTicket")), ...(await offerOf(desk, asking))] } : null;
    }
    case "passkey": {
      const undo =
        entry.change === "added" && nextStep(phrase("passkey.ifNotYou"), `passkey remove ${entry.passkey.id}`);
      return { document: documentOf(paragraph(describeEntry(entry)), undo) };
    }
    case "alert-fired":
      return { document: [paragraph(describeEntry(entry))] };
    case "halt":
      return state.decisions.halt?.since === entry.effectiveAt
        ? { document: haltNotice(entry.reason), topic: haltTopic(entry.effectiveAt) }
        : null;
    case "loss-halt":
      return entry.day === marketDay(desk.clock.now()) ? { document: [paragraph(phrase("chat.lossHalt"))] } : null;
    default:
      return null;
  }
}

/** What was booked without the owner's hand: a fill, or a job's cash. */
function bookedRow(entry: Entry & Closing): [Text, Text] | null {
  if (entry.type === "trade" && entry.source === "broker")
    return [
      phrase(entry.stopOut ? "chat.stopOut" : "chat.fill"),
      phrase("chat.dated", { day: marketDay(entry.effectiveAt), text: describeBooked(entry) }),
    ];
  return entry.idempotencyKey?.startsWith(SCHEDULE_KEY) && isBookEntry(entry)
    ? [phrase("chat.scheduled"), describeBooked(entry)]
    : null;
}

/** News is read from the journal, so it is the same whichever process made it, and outlasts a restart. */
export async function journalNews(desk: Desk, after: number | null): Promise<{ seq: number; notices: Notice[] }> {
  const state = await desk.journal.read();
  if (after === null || state.seq <= after) return { seq: state.seq, notices: [] };
  const fresh = (await desk.journal.entries()).filter(({ seq }) => seq > after && seq <= state.seq);
  // Bookings share a message, as a sync after a long absence may bring hundreds.
  const booked = documentOf(labelled(...fresh.map(bookedRow)));
  const others = (await Promise.all(fresh.map((entry) => noticeOf(desk, state, entry)))).flatMap((one) => one ?? []);
  return { seq: state.seq, notices: booked.length > 0 ? [{ document: booked }, ...others] : others };
}

/** Each kind of trouble has one key a day, so a sync that keeps failing is not told of every five minutes. */
export async function jobNews(desk: Desk): Promise<{ key: string; document: Document }[]> {
  return (await standingsOf(desk)).flatMap(({ name, state, last, problem }) =>
    state === "failed" || state === "stuck"
      ? {
          key: `job:${name}:${last?.failure}:${(last?.startedAt ?? desk.clock.now()).slice(0, 10)}`,
          document: [paragraph(sentences(phrase(state === "stuck" ? "job.hangs" : "job.failed", { name }), problem))],
        }
      : [],
  );
}

/** It asks the broker first, and so waits for a stop that another process is placing. */
export async function unprotectedNow(desk: Desk): Promise<string[]> {
  const { books } = await desk.journal.read();
  return Object.keys(books.positions).length === 0 ? [] : (await callFresh(status, desk, {})).unprotected;
}
