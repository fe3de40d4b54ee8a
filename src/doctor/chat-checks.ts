import { BOT_NAMES } from "../connectors/chat/bots.ts";
import { readMail } from "../connectors/chat/mailbox.ts";
import { tokenOf } from "../connectors/chat/tokens.ts";
import type { Desk } from "../desk/desk.ts";
import { BACKGROUND_LOCK } from "../desk/lease.ts";
import type { BotName } from "../domain/settings/chat.ts";
import { plural } from "../domain/text.ts";
import type { Checks, Diagnosis } from "./check.ts";
import { checksOf } from "./check.ts";

/** It reads what `serve` last noted. A second connection to Telegram would cut the bot's own. */
async function look({ store, settings }: Desk, name: BotName): Promise<Diagnosis> {
  const { outbox, problems } = await readMail(store);
  const waiting = outbox.filter(({ bot }) => bot === name);
  const backlog = waiting.length > 0 ? ` ${plural(waiting.length, "message")} not yet delivered.` : "";
  if (!(await store.isLocked(BACKGROUND_LOCK))) {
    await tokenOf(name);
    return { status: "warning", detail: `It is off until "countersign serve" runs.${backlog}` };
  }
  const problem = problems[name];
  if (problem) return { status: "problem", detail: problem + backlog };
  const trouble = waiting.find((letter) => letter.trouble)?.trouble;
  return {
    status: trouble ? "warning" : "ok",
    detail: `It hears ${plural(settings.chat[name].users.length, "user")}.${backlog} ${trouble ?? ""}`.trim(),
  };
}

export const chatChecks: Checks = (desk) => {
  const turnedOn = BOT_NAMES.filter((name) => desk.settings.chat[name].users.length > 0);
  return checksOf(Object.fromEntries(turnedOn.map((name) => [`${name} bot`, () => look(desk, name)])))(desk);
};
