import { asDeskError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { messageOf } from "../../domain/errors.ts";
import type { BotName } from "../../domain/settings/chat.ts";
import { paragraph } from "../../domain/words/document.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { answer, failureDocument, messageFor } from "./answer.ts";
import { BOT_NAMES, bot, recipientsOf } from "./bots.ts";
import type { Request } from "./command.ts";
import { postNews, stopWatcher, toldKey } from "./herald.ts";
import { openMailbox, type Recipient } from "./mailbox.ts";
import type { Incoming } from "./transport.ts";

/** How long news waits for a reply under way, which may tell the same. */
const REPLY_FIRST_MS = 5000;

export interface Chat {
  /** Follows the settings, and sends what is new. */
  tick(desk: Desk): Promise<void>;
  /** Tells the owner that the desk cannot be opened. */
  shut(error: unknown): Promise<void>;
  stop(): Promise<void>;
}

/** Both bots over one command layer. While the desk cannot be opened, its last good settings say who is heard. */
export async function startChat(
  first: Desk,
  source: () => Promise<Desk>,
  warn: (message: string) => void,
): Promise<Chat> {
  const mailbox = await openMailbox(first.store, warn);
  const { mail } = mailbox;
  const stopping = new AbortController();
  const watchStops = stopWatcher(mailbox);
  const apology = (): string => messageFor(known, [paragraph(phrase("chat.undelivered"))]);
  const bots = BOT_NAMES.map((name) => ({
    name,
    ...bot(name, mailbox, { hear: (message) => hear(name, message), apology, warn }),
  }));
  const report = (error: unknown): void => warn(messageOf(error));
  let known = first;
  let newsHeldUntil = 0;
  let running: Promise<void> | null = null;
  let watching: Promise<void> | null = null;

  async function send(): Promise<void> {
    // A full disk must not also silence the message that says so.
    await mailbox.save().catch(report);
    for (const each of bots) each.flush();
  }

  /** The reply waits for `replied`, so that a quick result never overtakes "at work". */
  const laterFor =
    (to: Recipient, replied: Promise<void>): Request["later"] =>
    (work) => {
      if (running) return false;
      running = replied
        .then(() => work(stopping.signal))
        .catch(failureDocument)
        .then((document) => {
          running = null;
          mailbox.post([to], messageFor(known, document));
          return send();
        });
      return true;
    };

  async function hear(name: BotName, { id, user, text }: Incoming): Promise<void> {
    const key = `${name}:${id}`;
    const opened = await source().catch((error: unknown) => ({ error }));
    if (!("error" in opened)) known = opened;
    if (!known.settings.chat[name].users.includes(user))
      return warn(`The ${name} bot ignored user ${user}, who is not in chat.${name}.users.`);
    if (mail.handled.includes(key)) return;
    const to = { bot: name, user };
    let release = (): void => {};
    const later = laterFor(to, new Promise((resolve) => (release = resolve)));
    const covers = (topic: string): void => mailbox.post([], "", toldKey(to, topic));
    newsHeldUntil = Date.now() + REPLY_FIRST_MS;
    const reply =
      "error" in opened
        ? messageFor(known, failureDocument(opened.error))
        : await answer(text, { desk: opened, key, later, covers });
    mailbox.post([to], reply, key);
    newsHeldUntil = 0;
    await send();
    release();
  }

  return {
    async tick(desk) {
      known = desk;
      const { chat } = desk.settings;
      mail.outbox = mail.outbox.filter((letter) => chat[letter.bot].users.includes(letter.user));
      if (Date.now() >= newsHeldUntil) await postNews(desk, mailbox).catch(report);
      await Promise.all(bots.map(({ name, follow }) => follow(chat[name])));
      if (recipientsOf(chat).length > 0)
        watching ??= watchStops(desk)
          .catch(report)
          .finally(() => {
            watching = null;
          });
      await send();
    },
    async shut(error) {
      const key = `shut:${known.clock.now().slice(0, 10)}:${messageOf(error)}`;
      const text = messageFor(known, [paragraph(phrase("chat.deskShut")), paragraph(asDeskError(error).said)]);
      if (!mail.handled.includes(key)) mailbox.post(recipientsOf(known.settings.chat), text, key);
      await send();
    },
    async stop() {
      stopping.abort();
      await Promise.all(bots.map(({ follow }) => follow(null)));
      await Promise.all([running, watching]);
      await mailbox.save();
    },
  };
}
