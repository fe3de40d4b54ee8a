import { briefsForChat } from "../../desk/brief/outbox.ts";
import type { Desk } from "../../desk/desk.ts";
import { minutesLater } from "../../domain/schedule/slots.ts";
import { paragraph } from "../../domain/words/document.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { messageFor } from "./answer.ts";
import { recipientsOf } from "./bots.ts";
import type { Mailbox, Recipient } from "./mailbox.ts";
import { jobNews, journalNews, unprotectedNow } from "./notices.ts";

/** A stop that was placed or cancelled elsewhere leaves no mark in the journal. */
const LOOK_AGAIN_MINUTES = 15;

export const toldKey = ({ bot, user }: Recipient, topic: string): string => `${topic}:${bot}:${user}`;

/** Queues what the owner has not been told of yet, from the journal and the jobs. */
export async function postNews(desk: Desk, mailbox: Mailbox): Promise<void> {
  const { mail } = mailbox;
  const everyone = recipientsOf(desk.settings.chat);
  const { seq, notices } = await journalNews(desk, mail.seq);
  mail.seq = seq;
  for (const { document, topic } of notices)
    mailbox.post(
      everyone.filter((to) => !topic || !mail.handled.includes(toldKey(to, topic))),
      messageFor(desk, document),
    );
  for (const { key, document } of await jobNews(desk))
    if (!mail.handled.includes(key)) mailbox.post(everyone, messageFor(desk, document), key);
  for (const { mark, document } of await briefsForChat(desk.store)) {
    if (mark.at <= (mail.briefed ?? "")) continue;
    mailbox.post(everyone, messageFor(desk, document));
    mail.briefed = mark.at;
  }
}

/** Tells of each holding once when it loses its stop. It asks the broker, so other news must not wait for it. */
export function stopWatcher(mailbox: Mailbox): (desk: Desk) => Promise<void> {
  let looked = { seq: -1, until: "" };
  return async (desk) => {
    const [{ seq }, now] = [await desk.journal.read(), desk.clock.now()];
    if (seq === looked.seq && now < looked.until) return;
    looked = { seq, until: minutesLater(now, LOOK_AGAIN_MINUTES) };
    const symbols = await unprotectedNow(desk);
    for (const symbol of symbols.filter((one) => !mailbox.mail.unprotected.includes(one)))
      mailbox.post(
        recipientsOf(desk.settings.chat),
        messageFor(desk, [paragraph(phrase("account.unprotected", { symbol }))]),
      );
    mailbox.mail.unprotected = symbols;
  };
}
