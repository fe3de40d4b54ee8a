import { status } from "../../desk/account/status.ts";
import { callFresh } from "../../desk/account/sync-account.ts";
import type { Desk } from "../../desk/desk.ts";
import { standingsOf } from "../../desk/jobs/standing.ts";
import type { Closing } from "../../desk/journal/chain.ts";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Entry } from "../../domain/entry.ts";
import { isBookEntry } from "../../domain/ledger/entries.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { openTickets } from "../../domain/orders/order-book.ts";
import { SCHEDULE_KEY } from "../../domain/schedule/job.ts";
import type { Instant } from "../../domain/time.ts";
import { textOf } from "../../domain/words/phrase.ts";
import type { Wording } from "./english.ts";
import { lines, ticketText, voiceOf, wordingFor } from "./replies.ts";

interface Notice {
  text: string;
  /** Names news that a reply may have given already. */
  topic?: string;
}

export const haltTopic = (since: Instant): string => `halt:${since}`;

/** A ticket or a halt that is over by now is no news. */
function noticeOf({ settings, clock }: Desk, state: DeskState, entry: Entry): Notice | null {
  const words = wordingFor(settings);
  switch (entry.type) {
    case "ticket": {
      const waits = openTickets(state.orders, clock.now()).some(({ id }) => id === entry.ticket.id);
      return waits ? { text: lines(words.newTicket, ticketText(words, entry.ticket, settings.broker.name)) } : null;
    }
    case "halt":
      return state.decisions.halt?.since === entry.effectiveAt
        ? {
            text: lines(words.halted(textOf(entry.reason, voiceOf(words))), words.haltEnd),
            topic: haltTopic(entry.effectiveAt),
          }
        : null;
    case "loss-halt":
      return entry.day === marketDay(clock.now()) ? { text: words.lossHalt } : null;
    default:
      return null;
  }
}

/** What was booked without the owner's hand: a fill, or a job's cash. */
function bookedLine(words: Wording, entry: Entry & Closing): string | null {
  if (entry.type === "trade" && entry.source === "broker")
    return words.row(
      entry.stopOut ? words.stopOut : words.fill,
      `${marketDay(entry.effectiveAt)} ${words.entry(entry)}`,
    );
  return entry.idempotencyKey?.startsWith(SCHEDULE_KEY) && isBookEntry(entry)
    ? words.row(words.scheduled, words.entry(entry))
    : null;
}

/** News is read from the journal, so it is the same whichever process made it, and outlasts a restart. */
export async function journalNews(desk: Desk, after: number | null): Promise<{ seq: number; notices: Notice[] }> {
  const state = await desk.journal.read();
  if (after === null || state.seq <= after) return { seq: state.seq, notices: [] };
  const fresh = (await desk.journal.entries()).filter(({ seq }) => seq > after && seq <= state.seq);
  // Bookings share a message, as a sync after a long absence may bring hundreds.
  const booked = lines(...fresh.map((entry) => bookedLine(wordingFor(desk.settings), entry)));
  const others = fresh.flatMap((entry) => noticeOf(desk, state, entry) ?? []);
  return { seq: state.seq, notices: booked ? [{ text: booked }, ...others] : others };
}

/** Each kind of trouble has one key a day, so a sync that keeps failing is not told of every five minutes. */
export async function jobNews(desk: Desk): Promise<{ key: string; text: string }[]> {
  const words = wordingFor(desk.settings);
  return (await standingsOf(desk)).flatMap(({ name, state, last, problem }) =>
    state === "failed" || state === "stuck"
      ? {
          key: `job:${name}:${last?.failure}:${(last?.startedAt ?? desk.clock.now()).slice(0, 10)}`,
          text: lines(words.job(name, state), problem && textOf(problem)),
        }
      : [],
  );
}

/** It asks the broker first, and so waits for a stop that another process is placing. */
export async function unprotectedNow(desk: Desk): Promise<string[]> {
  const { books } = await desk.journal.read();
  return Object.keys(books.positions).length === 0 ? [] : (await callFresh(status, desk, {})).unprotected;
}
