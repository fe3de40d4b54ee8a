import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { tokenFile } from "../src/connectors/chat/tokens.ts";
import { deposit } from "../src/desk/books/cash.ts";
import { halt } from "../src/desk/orders/halt.ts";
import { setSetting } from "../src/desk/setup/config.ts";
import { chatChecks } from "../src/doctor/chat-checks.ts";
import { spoken } from "../src/domain/words/phrase.ts";
import { background, chatDesk, eventually, OWNER } from "./support/chat.ts";
import { TELEGRAM_TOKEN } from "./support/telegram-server.ts";

const doctorSays = (desk, status, detail) =>
  eventually(async () =>
    expect(spoken(await chatChecks(desk))).toMatchObject([{ status, detail: expect.stringMatching(detail) }]),
  );

describe.each(["qq", "telegram"])("%s", (bot) => {
  test("a stranger, and the owner in a group, get no reply and change nothing", async () => {
    const { server, cash, said } = await chatDesk(bot);
    server.say(555, "/withdraw 100");
    server.say(OWNER, "/withdraw 200", { group: true });
    expect(await server.ask("/deposit 1")).toBe("Deposited 1.00 USD. Entry 3.\n\nCash: 1,001.00 USD");
    expect([server.sent.length, await cash()]).toEqual([1, "1001"]);
    expect(said).toEqual([
      `The ${bot} bot is connected.`,
      `The ${bot} bot ignored user 555, who is not in chat.${bot}.users.`,
    ]);
  });

  test("a user who is taken off the list is no longer heard", async () => {
    const { server, desk, cash, said } = await chatDesk(bot);
    await setSetting(desk, { key: `chat.${bot}.users`, value: "[555]" });
    await eventually(() => {
      server.say(OWNER, "/withdraw 100");
      expect(said.join()).toContain(`ignored user ${OWNER}`);
    });
    expect(await cash()).toBe("1000");
  });

  test("a redelivered message books once, even after a crash that lost the bot's own notes", async () => {
    const { server, desk, cash, stop } = await chatDesk(bot);
    const message = server.say(OWNER, "/deposit 500");
    server.redeliver(message);
    server.say(OWNER, "/deposit 500");
    await server.told(/2,000\.00/);
    expect(server.sent).toHaveLength(2);

    await stop();
    await desk.store.remove(".countersign/chat.json");
    background(desk);
    await eventually(() => {
      server.redeliver(message);
      expect(server.texts().join()).toContain("booked already");
    });
    expect(await cash()).toBe("2000");
  });

  test("after a dropped connection it hears again, and a reply that was cut off is sent again", async () => {
    const { server, cash } = await chatDesk(bot);
    await server.ask("/watch");
    server.drop();
    expect(await server.ask("/deposit 5")).toContain("1,005.00");
    server.dropNextSend();
    expect(await server.ask("/deposit 5")).toContain("1,010.00");
    expect(await cash()).toBe("1010");
  });

  test("when throttled it waits, and every reply arrives once and in order", async () => {
    const { server } = await chatDesk(bot);
    server.throttle(2);
    for (const amount of [1, 2, 3]) server.say(OWNER, `/deposit ${amount}`);
    await server.told(/1,006\.00/);
    expect(server.texts().map((text) => text.slice(10, 14))).toEqual(["1.00", "2.00", "3.00"]);
    expect(server.tries).toHaveLength(5);
    expect(server.tries[2] - server.tries[0]).toBeGreaterThan(bot === "telegram" ? 1990 : 490);
  });

  test("a message that is always refused does not hold up the rest", async () => {
    const { server, desk } = await chatDesk(bot);
    server.refuses = (text) => text.includes("Deposited");
    server.say(OWNER, "/deposit 1");
    expect(await server.ask("/tickets")).toBe("No ticket is waiting. To look for one:\n/run");
    await doctorSays(desk, "warning", /1 message not.*answered/);
  });

  test("a long reply is split with nothing lost, and markup in it stays text", async () => {
    const { server, desk } = await chatDesk(bot);
    const note = `[CQ:at,qq=all] <b>x</b> *y* &#91; ${"😀".repeat(150)}`;
    for (let amount = 1; amount <= 20; amount++) await deposit(desk, { amount, note });
    server.say(OWNER, "/history 20");
    await server.told(/Deposited 20\.00/);
    expect(server.sent.length).toBeGreaterThan(1);
    expect(server.sent.every(({ plain }) => plain)).toBe(true);
    expect(server.texts().join("\n").match(/^•.*/gm)).toEqual(
      Array.from({ length: 20 }, (_, index) => `• ${index + 3} · 2024-03-28 · Deposited ${index + 1}.00 USD (${note})`),
    );
  });
});

test.each([
  ["qq", "handshake", /refused the access token/],
  ["qq", "napcat", /refused the access token/],
  ["telegram", "", /401.*Check the token/],
])("a wrong token is named, and never shown: %s %s", async (bot, refusal, advice) => {
  const tokens = { COUNTERSIGN_QQ_TOKEN: "1:mistyped", COUNTERSIGN_TELEGRAM_TOKEN: "1:mistyped" };
  const { desk, said } = await chatDesk(bot, { tokens, server: { refusal } });
  await doctorSays(desk, "problem", advice);
  expect(said).toHaveLength(1);
  expect(said[0]).not.toContain("mistyped");
});

test("a token saved in the secrets folder, as Notepad saves it, starts the bot", async () => {
  const { server, said } = await chatDesk("telegram", { tokens: { COUNTERSIGN_TELEGRAM_TOKEN: "" } });
  expect(said).toEqual([expect.stringContaining("There is no token")]);
  mkdirSync(dirname(tokenFile("telegram")), { recursive: true });
  writeFileSync(tokenFile("telegram"), `\ufeff${TELEGRAM_TOKEN}\r\n`);
  onTestFinished(() => rmSync(tokenFile("telegram")));
  expect(await server.ask("/start")).toContain("/balance");
});

test("Telegram: an edited or forwarded command is not obeyed, and handled updates are confirmed", async () => {
  const { server } = await chatDesk("telegram");
  server.say(OWNER, "/withdraw 100", { edited: true });
  server.say(OWNER, "/withdraw 100", { forward_origin: { type: "hidden_user", date: 1, sender_user_name: "X" } });
  expect(await server.ask("/deposit@my_desk_bot 1")).toContain("1,001.00");
  await eventually(() => expect(server.updates).toEqual([]));
});

test("QQ: it connects again when the heartbeat stops", async () => {
  const { server } = await chatDesk("qq", { server: { heartbeatMs: 200 } });
  await eventually(() => expect(server.connections).toBeGreaterThan(0));
  const before = server.connections;
  server.goQuiet();
  await eventually(() => expect(server.connections).toBeGreaterThan(before));
});

test("QQ: while the account is logged out, doctor says so and notices wait", async () => {
  const { server, desk } = await chatDesk("qq", { server: { heartbeatMs: 1000 } });
  server.online = false;
  await doctorSays(desk, "problem", /logged out/);
  await halt(desk, {});
  await doctorSays(desk, "problem", /1 message not/);
  server.online = true;
  await server.told(/halted/);
  await doctorSays(desk, "ok", /hears 1 user\.$/);
});

test("Telegram: doctor names a chat that was never started, and a webhook that takes the bot's messages", async () => {
  const { server, desk } = await chatDesk("telegram");
  server.notStarted = true;
  await halt(desk, {});
  await doctorSays(desk, "warning", /press Start/);
  server.notStarted = false;
  server.say(OWNER, "/start");
  await server.told(/halted/);
  server.webhook = true;
  server.drop();
  await doctorSays(desk, "problem", /gave this bot a webhook/);
});

test("QQ: string messages are unescaped, and a temporary chat, a face among digits and noise book nothing", async () => {
  const { server, cash } = await chatDesk("qq", { server: { format: "string" } });
  server.say(OWNER, "/withdraw 100", { sub_type: "group" });
  for (const noise of ["not json", "null", '{"post_type":"message"}']) server.redeliver(noise);
  server.say(OWNER, "", { message: "/deposit 1[CQ:face,id=14]000" });
  await server.told(/^✗ amount/);
  expect(await server.ask("/halt [a] & b")).toContain("halted: [a] & b.");
  expect(await cash()).toBe("1000");
});

test("a second serve on the desk stands by, and takes over when the first stops", async () => {
  const { server, desk, stop } = await chatDesk("telegram");
  const said = [];
  background(desk, said);
  await eventually(() => expect(said).toEqual([expect.stringContaining("stands by")]));
  await stop();
  expect(await server.ask("/deposit 1")).toContain("1,001.00");
});

test("Telegram: a second program on the same bot stays a problem, and is not taken for a recovery", async () => {
  const { server, desk, said } = await chatDesk("telegram");
  await server.ask("/tickets");
  server.rival = true;
  server.drop();
  await doctorSays(desk, "problem", /Another program is using this bot/);
  const [polls, lines] = [server.polls, said.length];
  await eventually(() => expect(server.polls).toBeGreaterThan(polls + 1));
  expect(said.slice(lines).join()).not.toContain("is connected");
});

test("QQ: a command that quotes a message is obeyed, and an automatic reply is not answered", async () => {
  const { server, cash } = await chatDesk("qq");
  const quoting = [
    { type: "reply", data: { id: "7" } },
    { type: "text", data: { text: "/deposit 1" } },
  ];
  server.say(OWNER, "[自动回复]我现在有事不在");
  server.say(OWNER, "", { message: "&#91;自动回复&#93;我现在有事不在" });
  server.say(OWNER, "", { message: quoting });
  server.say(OWNER, "", { message: "[CQ:reply,id=7]/deposit 2" });
  await server.told(/Deposited 2/);
  expect([server.sent.length, await cash()]).toEqual([2, "1003"]);
});
