import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { testDesk } from "../../../test/support/desk.ts";
import { brief } from "../brief/brief.ts";
import { addAlert, alerts, fireAlerts, removeAlert } from "./alerts.ts";

/** From Monday 2024-03-04, where the desk stands. */
const bars = (...closes) => barsOf(closes, { start: "2024-03-04" });
const deskOver = (market) => testDesk({ market, day: "2024-03-04" });
const told = async (desk) => (await brief(desk, {})).events.map(({ day, text }) => `${day} ${text}`);

test("an alert fires once for each crossing, also on a day between two looks, and trades nothing", async () => {
  const { desk, clock } = await deskOver({ ACME: bars(160, 149, 148, 155, 140, 151) });
  await addAlert(desk, { symbol: "acme", condition: "Close ＜ 150" });
  clock.set("2024-03-11");
  const expected = ["2024-03-05 ACME: Close < 150 (close is 149)", "2024-03-08 ACME: Close < 150 (close is 140)"];
  expect(await told(desk)).toEqual(expected);
  await Promise.all([fireAlerts(desk), fireAlerts(desk)]);
  expect(await told(desk)).toEqual(expected);
  expect((await desk.journal.entries()).map(({ type }) => type).slice(2)).toEqual([
    "alert-set",
    "alert-fired",
    "alert-fired",
  ]);
  expect((await alerts(desk, {})).alerts).toMatchObject([{ holds: false, lastCrossed: "2024-03-08" }]);
});

test("one that holds when it is set waits for the next crossing", async () => {
  const { desk, clock } = await deskOver({ ACME: bars(140, 141, 155, 149) });
  expect((await addAlert(desk, { symbol: "ACME", condition: "close < 150" })).alert.holds).toBe(true);
  clock.set("2024-03-07");
  expect(await told(desk)).toEqual([expect.stringContaining("2024-03-07")]);
});

test("a price that wavers about the level fires once that day, and stays told when it recovers", async () => {
  const market = { ACME: bars(160) };
  const { desk } = await deskOver(market);
  await addAlert(desk, { symbol: "ACME", condition: "close < 150", run: true });
  const runs = [];
  for (const price of [149, 151, 148, 152]) {
    market.ACME = bars(price);
    runs.push(...(await fireAlerts(desk)).toRun);
  }
  expect([runs, await told(desk)]).toEqual([["ACME"], ["2024-03-04 ACME: close < 150 (close is 149)"]]);
});

test("a split does not fire it, and a fall after the split does", async () => {
  const splits = [{ day: "2024-03-05", to: "4", from: "1" }];
  const { desk, clock } = await deskOver({ ACME: { bars: bars(50, 50, 37), splits } });
  await addAlert(desk, { symbol: "ACME", condition: "close < 150" });
  clock.set("2024-03-06");
  expect(await told(desk)).toEqual([
    "2024-03-06 ACME: close < 150 (close is 148), in the shares from before the split of 2024-03-05",
  ]);
});

test("one whose prices stop says so, and another symbol can be read", async () => {
  const market = { ACME: bars(50, 50, 50, 50), SPY: bars(500, 480), GONE: bars(5) };
  const { desk, clock } = await deskOver(market);
  await addAlert(desk, { symbol: "ACME", condition: 'of("SPY", close) < 490' });
  await addAlert(desk, { symbol: "GONE", condition: "close > 6" });
  delete market.GONE;
  clock.set("2024-03-07");
  expect(await told(desk)).toEqual([expect.stringContaining("2024-03-05 ACME")]);
  expect((await brief(desk, {})).warnings).toEqual([
    expect.stringContaining("The prices of SPY end on 2024-03-05"),
    expect.stringContaining("The alert on GONE (close > 6) is not being checked"),
  ]);
});

test("a bad one is refused, the same one is kept once, and a symbol removes its own", async () => {
  const { desk } = await deskOver({ ACME: bars(50) });
  for (const condition of ["close", "close <", "price < 5", "close < entry", "close[-1] > 5", " "])
    await expect(addAlert(desk, { symbol: "ACME", condition }), condition).rejects.toMatchObject({ kind: "bad-input" });
  await expect(addAlert(desk, { symbol: "NOPE", condition: "close < 5" })).rejects.toMatchObject({ kind: "bad-input" });
  for (const [condition, run] of [["close < 5"], ["close<5", true], ["close > 60"]])
    await addAlert(desk, { symbol: "ACME", condition, run });
  expect((await alerts(desk, {})).alerts.map(({ run }) => run)).toEqual([true, false]);
  expect((await removeAlert(desk, { id: "acme" })).removed).toHaveLength(2);
  await expect(removeAlert(desk, { id: "acme" })).rejects.toMatchObject({ code: "UNKNOWN_ALERT" });
});
