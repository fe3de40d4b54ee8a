import fc from "fast-check";
import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { testDesk, yes } from "../../../test/support/desk.ts";
import { reverse } from "../../desk/books/reverse.ts";
import { propose } from "../../desk/orders/propose.ts";
import { spoken } from "../../domain/words/phrase.ts";
import { answer } from "./answer.ts";
import { splitText } from "./split-text.ts";

const market = { ACME: barsOf([...Array(30).fill(40), 50]), "GC=F": barsOf([2200, 2200]) };
const BUY = { side: "buy", symbol: "ACME", quantity: 10, limit: "50.5", stop: "47" };

async function chatting(options = {}) {
  const { desk } = await testDesk({ market, broker: "manual", cash: "100000", ...options });
  let count = 0;
  const say = (text) => answer(text, { desk, key: `m${count++}`, later: () => true, covers() {} });
  return { desk, say };
}

test.each([
  ["/deposit 1,000.50", "Deposited 1,000.50 USD"],
  ["／ＤＥＰＯＳＩＴ　１，０００．５０", "Deposited 1,000.50 USD"],
  ["/deposit cny 500", "Deposited 500.00 CNY"],
  ["/withdraw 500usd 2024-03-01", "Withdrew 500.00 USD"],
  ["/buy acme 10 @ 50.25 fee 1.50", "Bought 10 ACME at 50.25 USD, fee 1.50 USD"],
  ["/buy ACME 10@50", "Bought 10 ACME at 50.00 USD"],
  ["/buy VOD.L 100 70 GBp", "70.00 GBP"],
  ["/buy GOLD 12.5g @70", "Bought 12.5 GOLD at 70.00 USD"],
  ["/exchange 100 USD to 720 CNY", "Changed 100.00 USD into 720.00 CNY"],
  ["/price acme", "ACME 50.00 USD (+25%) · 2024-03-28"],
  ["/watch gc=f", "GC=F"],
  ["/strategy", "Largest buy: 15%"],
  ["/history", "opening · Deposited 100,000.00 USD"],
  ["/balance", "hand-kept books\n\nEquity: 100,000.00 USD"],
])("%s", async (text, reply) => {
  const { say } = await chatting({ settings: { "assets.GOLD.proxy": "GC=F", "assets.GOLD.unit": "gram" } });
  expect(await say(text)).toContain(reply);
});

test("what is ambiguous or wrong is refused, and books nothing", async () => {
  const { desk, say } = await chatting();
  const { seq } = await desk.journal.read();
  const refused = [
    ...[
      "1,5",
      "1.000,50",
      "1 000",
      "5k",
      "1万5",
      "500元",
      "¥500",
      "1,5万",
      "$500",
      "10²",
      "½",
      "",
      "5 USD EUR",
      "5 fee 1",
      "5\n/deposit 6",
      "5 2024-02-30",
    ].map((amount) => `/deposit ${amount}`),
    ...[
      "/buy ACME 12g 50",
      "/buy ACME 1 000 50",
      "/buy ACME 10",
      "/sell ACME 1 50",
      "/exchange 100 720",
      "/done",
      "/done ffff 1 1",
    ],
    ...[
      "/price ../desk",
      "/history 0",
      "/history 5 6",
      "/watch remove",
      "/explain",
      "/constructor",
      "/__proto__",
      "/x".repeat(600),
    ],
  ];
  for (const text of refused) expect(await say(text), text).toMatch(/^✗ (?!Something went wrong)/);
  for (const text of ["/", "", "hello"]) expect(await say(text)).toContain("/help");
  expect((await desk.journal.read()).seq).toBe(seq);
});

test("/done books the fill of a ticket only after it is approved at the desk, and only once", async () => {
  const { desk, say } = await chatting();
  const { ticket } = await propose(desk, BUY);
  expect(await say(`/done ${ticket.id} 10 50.1`)).toContain("Approve it first");
  await yes(desk, ticket);
  expect(await say("/tickets")).toContain(`When it fills:\n/done ${ticket.id} 10 PRICE`);
  expect(await say(`/done ${ticket.id} 10 50.1`)).toBe("Bought 10 ACME at 50.10 USD. Entry 7.\n\nCash: 99,499.00 USD");
  expect(Object.values((await desk.journal.read()).orders.orders)).toMatchObject([{ state: "filled" }]);
  expect(await say("/balance")).toContain(
    "• ACME\n  Quantity 10 · Cost 50.10 · Price 50.00 · Value USD 500.00 · Gain -1.00 · Weight 0.5% · Stop 47.00",
  );

  const [, seq] = /^✗ .*filled already, by entry (\d+)/.exec(await say(`/done ${ticket.id} 10 50.1`));
  await reverse(desk, { seq });
  expect(await say(`/done ${ticket.id} 10 50.2`)).toContain("Cash: 99,498.00 USD");
  expect(await say("/balance")).toContain("Gain -2.00 · Weight 0.5% · Stop 47.00");
});

test("a ticket in another currency says what must be changed first", async () => {
  const { desk, say } = await chatting({ currency: "CNY", market: { ...market, "USDCNY=X": barsOf([7, 7]) } });
  await propose(desk, BUY);
  expect(await say("/tickets")).toContain("Exchange: 3,535.00 CNY into 505.00 USD");
});

test("chat can reject and halt, but never approves, resumes, or trades on a desk with a broker", async () => {
  const { desk, say } = await chatting({ broker: "paper" });
  const { ticket } = await propose(desk, BUY);
  expect(await say("/tickets")).toContain(`countersign approve ${ticket.id}`);
  expect(await say(`/approve ${ticket.id}`)).toContain("never approves");
  for (const text of ["/buy ACME 1 50", `/done ${ticket.id} 10 50`])
    expect(await say(text)).toMatch(/^✗ .*only on a manual desk/);
  expect(await say(`/reject ${ticket.id} too dear`)).toContain("is rejected");
  expect(await say("/halt")).toContain("Buying is halted");
  expect(await say("/resume")).toContain("never approves");
  expect(spoken(await desk.journal.read())).toMatchObject({
    decisions: { halt: { reason: "by the owner" } },
    books: { cash: { USD: "100000" } },
  });
});

test.each(["zh", "zh-CN", "Chinese", "简体中文"])("language %s gives Chinese replies", async (language) => {
  const { say } = await chatting({ settings: { language } });
  expect(await say("/buy ACME 10 50")).toBe("买入 10 ACME，价格 50.00 USD。第 3 条记录。\n\n现金：99,500.00 USD");
  expect(await say("/sell ACME 11 50")).toMatch(/^✗ .*只持有 10/);
  expect(await say("/help")).toContain("/halt [原因]：暂停一切买入");
});

test.each([
  ["/存入 500元", "存入 500.00 CNY"],
  ["/存入5000", "存入 5,000.00 CNY"],
  ["/买入NDQ.AX 10 55", "现金将透支 550.00 AUD。未入账"],
  ["、deposit ￥1.5万", "存入 15,000.00 CNY"],
  ["/deposit 1.2345万", "存入 12,345.00 CNY"],
  ["/deposit 2万美元", "存入 20,000.00 USD"],
  ["/取出 100。5 RMB", "取出 100.50 CNY"],
  ["/换汇 7200 人民币 换 1000ｕｓｄ", "将 7,200.00 CNY 兑换为 1,000.00 USD"],
  ["/买入 600519.SS 10股 1500元 手续费 5", "买入 10 600519.SS，价格 1,500.00 CNY，手续费 5.00 CNY"],
  ["/deposit ¥500 USD", "✗ 用法：/deposit 金额 [币种]"],
  ["/deposit 5千", "✗ 金额 不能是“5千”。请写大于零的数字"],
  ["/deposit 5 2024-02-30", "日期请写成 2024-03-28"],
  ["/buy 600519.SS 1手 1500", "✗"],
  ["/暂停", "已暂停买入：本人操作"],
  ["/批准 3f9c2a1b", "✗ 聊天中不能批准"],
])("on a yuan desk in Chinese: %s", async (text, reply) => {
  const { say } = await chatting({ currency: "CNY", settings: { language: "zh" } });
  expect(await say(text)).toContain(reply);
});

test("no run of words makes a command fail in a way that was not foreseen", async () => {
  const { say } = await chatting();
  const names = (await say("/help")).match(/^\/\w+/gm);
  const word = fc.oneof(
    fc.constantFrom("ACME", "5", "0.1", "USD", "fee", "@", "to", "2024-03-01", "last", "add"),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...names),
    fc.array(word, { maxLength: 6 }),
    async (name, words) => {
      expect(await say([name, ...words].join(" "))).not.toMatch(/Something went wrong|^$/);
    },
  );
  await fc.assert(property, { seed: 9, numRuns: 400 });
});

test("split text keeps every character whole and in order, within the limit", () => {
  const text = fc
    .array(fc.constantFrom("a", "中", "😀", " ", "\n"), { maxLength: 80, size: "max" })
    .map((letters) => letters.join(""));
  const property = fc.property(text, (whole) => {
    const parts = splitText(whole, 9);
    expect(parts.every((part) => part.length <= 9 && part.trim() && part.isWellFormed())).toBe(true);
    expect(parts.join("").replace(/\s/g, "")).toBe(whole.replace(/\s/g, ""));
  });
  fc.assert(property, { seed: 9 });
});
