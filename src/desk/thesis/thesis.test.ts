import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { always, RESEARCH_FILE } from "../../../test/support/committee.ts";
import { testDesk, trade, yes } from "../../../test/support/desk.ts";
import { researchAt } from "../../adapters/research/known-at.ts";
import { callReport } from "../../documents/report.ts";
import { report } from "../../documents/thesis.ts";
import { PLAIN_ENGLISH } from "../../domain/words/phrase.ts";
import { plainText } from "../../domain/words/plain.ts";
import { recordRename } from "../books/actions.ts";
import { recordOpening, recordTrade } from "../books/holdings.ts";
import { brief } from "../brief/brief.ts";
import { propose } from "../orders/propose.ts";
import { replayRun } from "../runs/replay-run.ts";
import { runCommittee } from "../runs/run-committee.ts";
import { setThesis, thesis } from "./thesis.ts";

const rising = Array.from({ length: 260 }, (_, bar) => ({ close: 98 + (2 * bar) / 259, high: 101, low: 97 }));

/** ACME has risen to 100 by 2024-03-25, where the desk stands; three more closes follow. Its revenue shrinks on the 27th. */
function deskWith(later = [100, 100, 100], { splits, ...options } = {}) {
  const [first] = RESEARCH_FILE.fundamentals;
  const worse = { ...first, knownAt: "2024-03-27T12:00:00.000Z", values: { ...first.values, revenueGrowth: -0.02 } };
  const source = { ...RESEARCH_FILE, fundamentals: [first, worse] };
  const research = { company: async (symbol, at) => researchAt(symbol, source, at) };
  const scale = splits ? 2 : 1;
  const bars = barsOf([
    ...rising.map((bar) => ({ close: bar.close / scale, high: bar.high / scale, low: bar.low / scale })),
    ...later,
  ]);
  const market = { ACME: { bars, splits: splits ?? [] }, NEWCO: bars };
  return testDesk({ market, day: "2024-03-25", cash: "100000", ports: { research }, ...options });
}

const of = async (desk, symbol = "ACME") => (await thesis(desk, { symbol })).holdings[0];
const shown = async (desk) => plainText((await callReport(report, desk, { symbol: "ACME" })).document(), PLAIN_ENGLISH);

test("the committee's reason is kept with its facts, outlasts the run's files, and weakens as they turn", async () => {
  const { desk, clock } = await deskWith(undefined, { files: always() });
  const { runId, tickets } = await runCommittee(desk, { symbols: ["ACME"] });
  await yes(desk, tickets[0]);
  await desk.store.remove(`runs/${runId}/inputs.json`);
  clock.set("2024-03-26");
  expect(await of(desk)).toMatchObject({ by: "committee", reason: tickets[0].rationale, runId, state: "holds" });
  expect((await runCommittee(desk, { symbols: ["ACME"] })).candidates[0].why).toBe("The thesis of 2024-03-25 holds.");

  clock.set("2024-03-28");
  const run = await runCommittee(desk, { symbols: ["ACME"] });
  expect(run.candidates[0].why).toBe("The thesis of 2024-03-25 is weaker: shrinking revenue.");
  expect(run.candidates[0].thesis.facts).toContainEqual({ id: "revenueGrowth", atEntry: 0.0777, now: -0.02 });
  expect([run.tickets, (await replayRun(desk, { runId: run.runId })).same]).toEqual([[], true]);
  expect(await shown(desk)).toMatch(
    /Revenue growth · 2024-03-25 \+7\.8% · Today -2%[\s\S]*Not met: a fall to its stop/,
  );
});

test("the owner's note counts once its ticket fills, and a condition that is met reaches the brief", async () => {
  const { desk, clock } = await deskWith();
  const asked = { side: "buy", symbol: "ACME", quantity: "10", stop: "93" };
  await trade(desk, "buy", "ACME", "10", { stop: "93", note: "Kilns", wrongIf: ["revenueGrowth < 0", "close < 90"] });
  await propose(desk, { ...asked, note: "Never approved" });
  expect(await of(desk)).toMatchObject({ by: "owner", reason: "Kilns", state: "holds" });
  clock.set("2024-03-28");
  const summary = "The thesis of 2024-03-25 is proved wrong: revenueGrowth < 0 (revenueGrowth is -0.02).";
  expect(await of(desk)).toMatchObject({ state: "broken", summary });
  expect((await brief(desk, {})).todo[0]).toMatchObject({ text: `ACME: ${summary}`, step: "explain ACME" });
  for (const bad of [{ wrongIf: ["close < 90"] }, { note: "x", wrongIf: ["growth < 0"] }, { note: " " }])
    await expect(propose(desk, { ...asked, ...bad })).rejects.toMatchObject({ kind: "bad-input" });
});

test("what cannot be checked is never said to hold", async () => {
  const { desk, clock } = await deskWith(undefined, { broker: "manual" });
  await recordOpening(desk, { symbol: "ACME", quantity: "10", price: "20" });
  expect(await of(desk)).toMatchObject({ state: "none", reason: null });
  await setThesis(desk, { symbol: "ACME", note: "Little debt", wrongIf: ["debtToEquity > 1"] });
  expect(await of(desk)).toMatchObject({ state: "unchecked", trials: [{ text: "debtToEquity > 1", met: null }] });
  await setThesis(desk, { symbol: "ACME", note: "The chart", wrongIf: ["close < 50"] });
  expect((await of(desk)).state).toBe("holds");
  clock.set("2024-05-01");
  expect((await of(desk)).state).toBe("unchecked");
});

test("a split changes neither the facts at entry nor a level", async () => {
  const { desk, clock } = await deskWith([50, 50, 50], { splits: [{ day: "2024-03-26", to: "2", from: "1" }] });
  await trade(desk, "buy", "ACME", "10", { stop: "93", note: "Kilns", wrongIf: ["close < 90"] });
  clock.set("2024-03-28");
  await shown(desk);
  const { state, facts } = await of(desk);
  expect([state, facts[0]]).toEqual(["holds", { id: "close", atEntry: 50, now: 50 }]);
});

test("a thesis follows a change of ticker, and ends with its holding", async () => {
  const { desk, clock } = await deskWith(undefined, { broker: "manual" });
  const terms = { quantity: "10", price: "100" };
  await recordTrade(desk, { side: "buy", symbol: "ACME", ...terms, note: "A tip" });
  expect(await of(desk)).toMatchObject({
    reason: "A tip",
    facts: expect.arrayContaining([{ id: "close", atEntry: 100, now: 100 }]),
  });
  await setThesis(desk, { symbol: "ACME", note: "Kilns" });
  clock.set("2024-03-26");
  await recordRename(desk, { symbol: "ACME", into: "NEWCO" });
  expect((await of(desk, "NEWCO")).reason).toBe("Kilns");
  clock.set("2024-03-27");
  await recordTrade(desk, { side: "sell", symbol: "NEWCO", ...terms });
  expect((await thesis(desk, { symbol: "NEWCO" })).notHeld.lastEntry.text).toContain("Sold 10 NEWCO");
  await expect(setThesis(desk, { symbol: "NEWCO", note: "x" })).rejects.toMatchObject({ code: "NOT_HELD" });
  clock.set("2024-03-28");
  await recordTrade(desk, { side: "buy", symbol: "NEWCO", ...terms });
  expect((await of(desk, "NEWCO")).state).toBe("none");
});

test("a strategy's exit ends its thesis", async () => {
  const files = always("size: { risk: 1% }\nstop: 8%\nexit: close > 104");
  const { desk, clock } = await deskWith([100, 105, 105], { files });
  await yes(desk, (await runCommittee(desk, { symbols: ["ACME"] })).tickets[0]);
  clock.set("2024-03-27");
  expect((await of(desk)).summary).toBe(
    "The thesis of 2024-03-25 has run its course: an exit of always (close > 104).",
  );
});
