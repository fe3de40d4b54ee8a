import * as z from "zod";
import type { Store } from "../../desk/ports/store.ts";
import { readStateFile } from "../../desk/state-file.ts";
import type { BotName } from "../../domain/settings/chat.ts";
import { MESSAGE_LIMITS, splitText } from "./split-text.ts";

const FILE = ".countersign/chat.json";
const MOST_REMEMBERED = 500;
const MOST_WAITING = 500;

const letter = z.object({
  bot: z.enum(["qq", "telegram"]),
  user: z.string(),
  text: z.string(),
  refusals: z.number(),
  /** Why its last try failed. */
  trouble: z.string().optional(),
});

const shape = z.object({
  /** The last journal entry that was looked at for news. Null before the first look. */
  seq: z.number().nullable(),
  /** The latest messages answered and notices given. */
  handled: z.array(z.string()),
  /** Holdings that the owner has been told have no stop. */
  unprotected: z.array(z.string()),
  /** When the last brief that was queued was made. */
  briefed: z.string().optional(),
  outbox: z.array(letter),
  /** What is wrong with each bot, for `doctor`. */
  problems: z.record(z.string(), z.string()),
});

export type Letter = z.output<typeof letter>;
export type Mail = z.output<typeof shape>;

export interface Recipient {
  bot: BotName;
  user: string;
}

export const readMail = async (store: Store): Promise<Mail> =>
  (await readStateFile(store, FILE, shape)) ?? { seq: null, handled: [], unprotected: [], outbox: [], problems: {} };

/** What the bots must not forget across a restart. A note and its letters are saved in one write. */
export interface Mailbox {
  mail: Mail;
  /** Queues a text, and remembers `key` as handled. */
  post(to: Recipient[], text: string, key?: string): void;
  save(): Promise<void>;
}

export async function openMailbox(store: Store, warn: (message: string) => void): Promise<Mailbox> {
  const mail = await readMail(store);
  let saved = JSON.stringify(mail);
  let saving = Promise.resolve();

  async function write(): Promise<void> {
    const text = JSON.stringify(mail);
    if (text !== saved) await store.replace(FILE, text);
    saved = text;
  }

  return {
    mail,
    post(to, text, key) {
      if (key) mail.handled = [...mail.handled, key].slice(-MOST_REMEMBERED);
      for (const { bot, user } of to) {
        mail.outbox.push(
          ...splitText(text, MESSAGE_LIMITS[bot]).map((part) => ({ bot, user, text: part, refusals: 0 })),
        );
        const dropped = mail.outbox.filter((one) => one.bot === bot && one.user === user).slice(0, -MOST_WAITING);
        if (dropped.length === 0) continue;
        mail.outbox = mail.outbox.filter((one) => !dropped.includes(one));
        warn(`Over ${MOST_WAITING} messages wait for ${bot} user ${user}, so the oldest are being dropped.`);
      }
    },
    save() {
      saving = saving.then(write, write);
      return saving;
    },
  };
}
