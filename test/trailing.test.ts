import { expect, test } from "vitest";
import { approve } from "../src/desk/orders/approve.ts";
import { protect } from "../src/desk/orders/protect.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { ticketCard } from "../src/documents/ticket.ts";
import { PLAIN_ENGLISH, textOf } from "../src/domain/words/phrase.ts";
import { terminalText } from "../src/terminal/render.ts";
import { barsOf } from "./support/bars.ts";
import { testDesk, trade } from "./support/desk.ts";
import { freshOrders, freshStatus } from "./support/fresh.ts";
import { liveDesk } from "./support/robinhood/desk.ts";

/** From Monday 2024-03-04. */
const market = (closes, more) => ({ ACME: { bars: barsOf(closes, { start: "2024-03-04" }), ...more } });
const stopOf = async (desk) => (await freshStatus(desk)).positions[0]?.stop ?? null;

async function holding(closes, { more, ...made } = {}) {
  const given = await testDesk({
    market: market(closes, more),
    day: "2024-03-04",
    settings: { "broker.slippageBps": "0" },
    ...made,
  });
  const { ticket } = await trade(given.desk, "buy", "ACME", "10", { trail: "5%" });
  const stopsOn = async (...days) => {
    const stops = [];
    for (const day of days) {
      given.clock.set(`2024-03-${day}`);
      stops.push(await stopOf(given.desk));
    }
    return stops;
  };
  return { ...given, ticket, stopsOn };
}

test("a trail is on the card, raises the stop at each close, never lowers it, and sells at it", async () => {
  const { desk, ticket, stopsOn } = await holding([100, 110, 108, 120, { open: 118, close: 112 }]);
  expect(terminalText([ticketCard(ticket, "paper")], PLAIN_ENGLISH, 200)).toMatch(
    /Trail +After each close the stop rises to 5% under/,
  );
  expect(await stopsOn("04", "05", "06", "07", "08")).toEqual(["95", "104.5", "104.5", "114", null]);
  expect(
    (await freshOrders(desk)).orders.filter(({ state, side }) => state === "filled" && side === "sell"),
  ).toMatchObject([{ fillPrice: "114" }]);
});

test("a raised stop follows a split, and an addition keeps both the stop and its trail", async () => {
  const { desk, stopsOn } = await holding([50, 55, 55, 60], {
    more: { splits: [{ day: "2024-03-06", to: "2", from: "1" }] },
  });
  expect(await stopsOn("05", "06")).toEqual(["104.5", "52.25"]);
  expect((await trade(desk, "buy", "ACME", "5")).ticket).toMatchObject({ stop: "52.25", trail: { text: "5%" } });
  expect(await stopsOn("07")).toEqual(["57"]);
});

test("a resting addition that fills after a raise does not take the stop back down", async () => {
  const { desk, stopsOn } = await holding([100, 104, 108, { open: 108, low: 103, close: 107 }]);
  await stopsOn("05");
  await trade(desk, "buy", "ACME", "5", { limit: "103", gtc: true });
  expect(await stopsOn("06", "07")).toEqual(["102.6", "102.6"]);
  expect((await freshStatus(desk)).positions[0].quantity).toBe("15");
});

test("a trail that was passed between two looks is told, and its stop is never put above the price", async () => {
  const { desk, stopsOn } = await holding([100, 104, 120, 101]);
  const told = [];
  desk.notify = (text) => told.push(textOf(text));
  expect(await stopsOn("07")).toEqual(["98.8"]);
  expect(told.join()).toContain("under its trail at 114");
});

test("a fixed stop ends the trail, and a later trail starts from its own day", async () => {
  const { desk, stopsOn } = await holding([100, 101, 130, 110, 112]);
  const yes = ({ ticket }) => approve(desk, { id: ticket.id, consent: { method: "terminal" } });
  const fixed = await protect(desk, { symbol: "ACME", stop: "96" });
  expect(fixed.ticket.warnings.join()).toContain("no longer trail");
  await yes(fixed);
  expect(await stopsOn("06", "07")).toEqual(["96", "96"]);
  await yes(await protect(desk, { symbol: "ACME", trail: "10%" }));
  expect(await stopsOn("07", "08")).toEqual(["99", "100.8"]);
  await expect(protect(desk, { symbol: "ACME", trail: "best - 3 * atr(14)" })).rejects.toThrow("needs a first stop");
  await expect(protect(desk, { symbol: "ACME", trail: "ten" })).rejects.toMatchObject({ kind: "bad-input" });
});

test("a strategy's trail reaches its ticket", async () => {
  const files = {
    "watchlist.md": "- ACME",
    "strategies/ride.md": "---\nenter: close > 0\ntrail: 5%\nsize: { weight: 10% }\n---\n",
  };
  const closes = Array.from({ length: 300 }, (_, bar) => 100 + bar / 10 + (bar % 2));
  const { desk } = await testDesk({
    market: { ACME: barsOf(closes, { end: "2024-03-04" }) },
    day: "2024-03-04",
    files,
  });
  expect((await runCommittee(desk, {})).tickets).toMatchObject([{ strategy: "ride", trail: { text: "5%" } }]);
});

test("at a broker the ticket's signature covers each raise, and a line added to the journal sends no stop", async () => {
  const { desk, trade, clock, account } = await liveDesk({
    market: { ACME: barsOf([100, 100, 110, 111], { start: "2024-03-01" }) },
    at: "2024-03-04T20:00:00.000Z",
  });
  const resting = async () =>
    (await freshOrders(desk)).orders.filter(({ state }) => state === "working").map(({ stop }) => stop);
  const { ticket } = await trade("buy", "ACME", "5", { trail: "5%" });
  clock.set("2024-03-06T15:00:00.000Z");
  expect(await resting()).toEqual(["104.5"]);
  await desk.journal.transact(() => [{ type: "stop-raised", symbol: "ACME", stop: "110.9", ticketId: ticket.id }]);
  await resting();
  expect(JSON.stringify(account.orders)).not.toContain("110.9");
});
