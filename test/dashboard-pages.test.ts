import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { status } from "../src/desk/account/status.ts";
import { deposit } from "../src/desk/books/cash.ts";
import { history } from "../src/desk/books/history.ts";
import { recordOpening } from "../src/desk/books/holdings.ts";
import { performance } from "../src/desk/books/performance.ts";
import { reverse } from "../src/desk/books/reverse.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { conductRun } from "../src/desk/runs/run-committee.ts";
import { formatMoney } from "../src/domain/money/format.ts";
import { barsOf, randomBars } from "./support/bars.ts";
import { buildDashboard, launchBrowser, openPage, shows } from "./support/browser.ts";
import { always, calmMarket, modelDesk, scriptedDesk } from "./support/committee.ts";
import { testDesk, trade, yes } from "./support/desk.ts";
import { holding, serverHere, until } from "./support/served.ts";

// A browser is slow on a busy machine.
vi.setConfig({ testTimeout: 400_000 });

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

let browser: Awaited<ReturnType<typeof launchBrowser>>;
let assets: string;
beforeAll(async () => {
  assets = buildDashboard();
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function visit(desk, options = PHONE) {
  const { dashboard, url } = await serverHere(desk, { assets });
  const page = await openPage(browser, dashboard, options);
  const main = page.getByRole("main");
  await shows(main, "Equity");
  return { page, main, url, go: (place) => page.goto(`${url}/#/${place}`) };
}

const figure = (amount) => formatMoney(amount).replace("-", "−");

/** What sticks out of the window, and each figure that is split between lines. */
const misfits = (page) =>
  page.evaluate(() => {
    const found = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode())
      for (const { 0: digits, index } of text.data.matchAll(/\d[\d,]*\.\d+|\d{4}-\d\d-\d\d/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + digits.length);
        if (range.getClientRects().length > 1) found.push(`${digits} in ${text.parentElement.outerHTML}`);
      }
    return found;
  });

test("on a phone, large books in two currencies show the figures of --json, whole and labelled", async () => {
  const market = {
    ...calmMarket("ACME"),
    "ROO.AX": randomBars({ seed: 7, count: 300, price: 40 }),
    "AUDUSD=X": barsOf(Array(300).fill(0.65)),
  };
  const { desk } = await testDesk({ market, broker: "manual", cash: "987654321.12" });
  await deposit(desk, { amount: "5000", currency: "AUD", date: "2023-06-01", note: "x".repeat(180) });
  await recordOpening(desk, { symbol: "ACME", quantity: "1234567", price: "50", date: "2023-06-01" });
  await recordOpening(desk, { symbol: "ROO.AX", quantity: "100", price: "41", date: "2023-06-01" });
  const [account, month] = [await status(desk, {}), await performance(desk, { from: "2024-02-27" })];
  const { page, main, go } = await visit(desk);

  await shows(main, "Since 1 Jun 2023");
  for (const name of ["equity", "cashValue", "dayGain", "unrealizedGain"]) await shows(main, figure(account[name]));
  await page.getByRole("button", { name: "1M" }).click();
  await shows(main, new RegExp(`Since 27 Feb 2024\\s+.?${Math.abs(100 * month.twr).toFixed(1)}%`));
  expect(await misfits(page)).toEqual([]);

  await go("holdings");
  await shows(main, /Gain, USD\s+Value, USD.*USD\s+987,654,321.12 USD\s+AUD\s+5,000.00 AUD/s);
  for (const { baseValue, unrealizedGain } of account.positions)
    for (const amount of [baseValue, unrealizedGain]) await shows(main, figure(amount));
  expect(await misfits(page)).toEqual([]);
  await page.getByRole("link", { name: "ROO.AX" }).click();
  await shows(main, /100 held, at 41.00 AUD.*Lots.*2023-06-01/s);
  expect(await misfits(page)).toEqual([]);

  const chart = page.getByRole("slider");
  const width = async () => (await chart.getAttribute("aria-valuemax")) - (await chart.getAttribute("aria-valuemin"));
  const [before, { y }, touch] = [await width(), await chart.boundingBox(), await page.context().newCDPSession(page)];
  for (const [type, apart] of [
    ["touchStart", 20],
    ["touchMove", 40],
    ["touchMove", 80],
    ["touchEnd", 0],
  ]) {
    const touchPoints = apart ? [-1, 1].map((side, id) => ({ id, x: 170 + side * apart, y: y + 120 })) : [];
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await until(async () => expect(await width()).toBeCloseTo(before / 4, -1));
  for (const key of "----") await chart.press(key);
  expect(await width()).toBe(299);

  await go("history");
  await shows(main, "xxxxx");
  expect(await misfits(page)).toEqual([]);
});

test("a search is kept in the address, and each order leads to its own ticket", async () => {
  const { desk } = await testDesk({ market: calmMarket("ACME", "BOLT") });
  await trade(desk, "buy", "ACME", "5", { stop: "5%" });
  const { ticket } = await propose(desk, { side: "buy", symbol: "BOLT", quantity: "5", stop: "5%" });
  await yes(desk, ticket);
  await deposit(desk, { amount: "77", note: "A slip" });
  await reverse(desk, { seq: (await history(desk, {})).entries.at(-1).seq });
  const { page, main, url, go } = await visit(desk);
  await go("holdings");
  await shows(main, /Orders\s+2 stops/);
  expect((await status(desk, {})).workingOrders).toBe(0);

  await go("history");
  await shows(main, /5 entries.*Undone.*A slip\) \(taken back by entry/s);
  const { symbol, id } = ticket;
  await page.getByRole("button", { name: "Orders" }).click();
  await page.getByLabel("Symbol").fill(symbol);
  await shows(main, /1 entry.*Ticket.*Approved.*Sent.*Bought.*Placed/s);
  expect(page.url()).toBe(`${url}/#/history?kind=order&symbol=${symbol}`);
  await page.getByRole("link", { name: /^Bought/ }).click();
  await shows(main, new RegExp(`Filled.*Ticket ${id}`, "s"));
  await page.goBack();
  await shows(main, "1 entry");
  expect(await page.getByLabel("Symbol").inputValue()).toBe(symbol);
  await page.goBack();
  await shows(main, "2 entries");
});

test("an empty desk's next step is on the first screen, and an unchanged desk is not worked out again", async () => {
  const market = { ACME: barsOf([...Array(60).fill(100), { low: 94, close: 98 }, 100], { end: "2024-03-06" }) };
  const { desk, clock } = await testDesk({ market, day: "2024-03-04" });
  const hurryMinutes =
    "{ const usual = setInterval; setInterval = (work, ms) => usual(work, ms === 60000 ? 200 : ms); }";
  const { page, main, go } = await visit(desk, { ...PHONE, before: (blank) => blank.addInitScript(hurryMinutes) });
  expect((await page.getByText("countersign import").boundingBox()).y).toBeLessThan(400);

  await trade(desk, "buy", "ACME", "10", { stop: "95" });
  await propose(desk, { side: "sell", symbol: "ACME", quantity: "1" });
  for (const words of ["Bought 10 ACME", "Awaiting"]) await shows(main, words);
  let asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  // Reads that the trade set off may still be under way at first.
  await until(() => {
    if (asked.some((path) => path !== "/api/overview")) asked = [];
    expect(asked.length).toBeGreaterThan(4);
  });
  clock.set("2024-03-06");
  await until(() => expect(asked).toContain("/api/performance"));
  await shows(main, /Not booked yet\s+The stop on ACME was hit on 2024-03-05.*expired with no answer/s);
  await go("holdings");
  await shows(main, /was hit.*Not booked yet/s);
});

test("a model's run names its model, its cost and its hindsight, and keeps its symbol as it ends", async () => {
  const { wait, release } = holding("cio");
  let first: string;
  const script = async ({ role, symbol }) => {
    await wait(role);
    return role === "cio" && symbol === first && { reply: { verdict: "HOLD" } };
  };
  const { desk, clock } = await modelDesk("openai-compatible", script);
  await desk.store.replace("watchlist.md", "- ACME\n- BOLT\n");
  clock.wall = () => "2025-01-01T00:00:00.000Z";
  const { page, main, go } = await visit(desk);
  const run = conductRun(desk, {}, { onStart: ({ inputs }) => (first = inputs.candidates[0].symbol) });
  await shows(main, "The committee is in session");
  await go("runs/last");
  await shows(page.locator(".hearing"), new RegExp(`^${first}`));
  release("cio");
  const { tickets, cost } = await run;
  expect(tickets.map(({ symbol }) => symbol)).not.toContain(first);
  await shows(page.getByRole("navigation", { name: "Symbols heard" }), /HOLD.*BUY/s);
  await shows(page.locator(".hearing"), new RegExp(`^${first}`));
  await shows(main, new RegExp(`${cost.roles[0].model} · \\d+ calls.*may remember`, "s"));
});

test("a fired exit reads as a sale, whatever the committee said, and a holding that was not checked is named", async () => {
  const files = { ...always("size: { risk: 1% }\nstop: 8%\nmaxDays: 1"), "watchlist.md": "- ACME\n" };
  const { desk, clock } = await scriptedDesk(undefined, { day: "2024-03-27", files });
  await trade(desk, "buy", "ACME", "5", { stop: "1", strategy: "always" });
  await recordOpening(desk, { symbol: "NOSUCH", quantity: "1", price: "5", currency: "USD" });
  clock.set("2024-03-28");
  await conductRun(desk, {});
  const { page, main, go } = await visit(desk);
  await shows(page.locator(".runs"), /Could not check\s+NOSUCH.*SELL \(exit\)\s+ACME/s);
  await go("runs/last");
  await shows(page.locator(".ruling"), "SELL (exit)");
  await shows(main, "NOSUCH could not be checked");
  expect(await main.innerText()).not.toContain("No order");
});
