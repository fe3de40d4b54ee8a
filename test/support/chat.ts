import { expect, onTestFinished, vi } from "vitest";
import { deskSource } from "../../src/open-desk.ts";
import { startBackground } from "../../src/program/background.ts";
import { testDesk } from "./desk.ts";
import { onebotServer, QQ_TOKEN } from "./onebot-server.ts";
import { TELEGRAM_TOKEN, telegramServer } from "./telegram-server.ts";

export const OWNER = 10_001;

export const BOT_TOKENS = { COUNTERSIGN_QQ_TOKEN: QQ_TOKEN, COUNTERSIGN_TELEGRAM_TOKEN: TELEGRAM_TOKEN };

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** A bot's stand-in, with the settings that point a desk at it. `ask` gives the next message that is sent. */
export async function standIn(bot, options = {}) {
  const server = await (bot === "qq" ? onebotServer(options) : telegramServer());
  const texts = () => server.sent.map(({ text }) => text);
  async function ask(text) {
    const before = server.sent.length;
    server.say(OWNER, text);
    await eventually(() => expect(server.sent.length).toBeGreaterThan(before));
    return server.sent[before].text;
  }
  const told = (pattern) => eventually(() => expect(texts()).toContainEqual(expect.stringMatching(pattern)));
  const settings = { [`chat.${bot}.url`]: server.url, [`chat.${bot}.users`]: String(OWNER) };
  return Object.assign(server, { ask, texts, told, settings });
}

/** What `serve` runs beside its server, over a test desk's own ports. */
export function background({ dir, settings, journal, afterChange, broker, ...ports }, said = []) {
  const running = startBackground(deskSource({ dir, ports }), (message) => said.push(message), 20);
  onTestFinished(running.stop);
  return running;
}

/** A desk with one bot running. The rest goes to `testDesk`. */
export async function chatDesk(bot, { server: serverOptions, tokens, settings, ...options } = {}) {
  for (const [name, token] of Object.entries({ ...BOT_TOKENS, ...tokens })) vi.stubEnv(name, token);
  onTestFinished(() => vi.unstubAllEnvs());
  const server = await standIn(bot, serverOptions);
  const made = await testDesk({ cash: "1000", ...options, settings: { ...server.settings, ...settings } });
  const said = [];
  const running = background(made.desk, said);
  await eventually(async () => expect(await made.desk.store.read(".countersign/chat.json")).not.toBeNull());
  const cash = async () => (await made.desk.journal.read()).books.cash.USD;
  return { ...made, ...running, server, said, cash };
}
