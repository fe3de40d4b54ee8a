import { BOT_NAMES } from "../connectors/chat/bots.ts";
import { readMail } from "../connectors/chat/mailbox.ts";
import { tokenOf } from "../connectors/chat/tokens.ts";
import type { Desk } from "../desk/desk.ts";
import { BACKGROUND_LOCK } from "../desk/lease.ts";
import type { BotName } from "../domain/settings/chat.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
import type { Checks, Diagnosis } from "./check.ts";
import { checksOf, warning } from "./check.ts";

/** It reads what `serve` last noted. A second connection to Telegram would cut the bot's own. */
async function look({ store, settings }: Desk, name: BotName): Promise<Diagnosis> {
  const { outbox, problems } = await readMail(store);
  const waiting = outbox.filter(({ bot }) => bot === name);
  const backlog = waiting.length > 0 && phrase("doctor.backlog", { count: waiting.length });
  if (!(await store.isLocked(BACKGROUND_LOCK))) {
    await tokenOf(name);
    return warning(sentences(phrase("doctor.botOff"), backlog));
  }
  const problem = problems[name];
  if (problem) return { status: "problem", detail: sentences(problem, backlog) };
  const trouble = waiting.find((letter) => letter.trouble)?.trouble;
  return {
    status: trouble ? "warning" : "ok",
    detail: sentences(phrase("doctor.botHears", { count: settings.chat[name].users.length }), backlog, trouble),
  };
}

export const chatChecks: Checks = (desk) => {
  const turnedOn = BOT_NAMES.filter((name) => desk.settings.chat[name].users.length > 0);
  return checksOf(Object.fromEntries(turnedOn.map((name) => [`${name} bot`, () => look(desk, name)])))(desk);
};
