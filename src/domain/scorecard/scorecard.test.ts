import { expect, test } from "vitest";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { roleCall, trackRecord, verdictOn, willRise } from "../../../test/support/verdicts.ts";
import { sampleSize, shareInterval } from "./overlap.ts";
import { scorecardOf } from "./scorecard.ts";

const walk = randomBars({ seed: 5, count: 750 });
const daily = (bars, make) => Array.from(bars.days, (_, index) => make(index));
const cardOf = (bars, verdicts, rest) => scorecardOf(trackRecord({ ACME: bars }, verdicts, rest));
const named = (rows, name) => rows.find((row) => row.name === name);
// 100 until 2024-01-31, and 90 from 2024-02-01, which is 30 days after the first bar.
const fall = barsOf([...Array(21).fill(100), ...Array(30).fill(90)], { start: "2024-01-02" });

test("a verdict is scored only once its whole window has passed", () => {
  const verdicts = [
    verdictOn(fall, 0, "SELL"),
    verdictOn(fall, 45, "BUY"),
    verdictOn(fall, 1, null),
    verdictOn(fall, 2, "BUY", { symbol: "GONE" }),
  ];
  const { verdicts: counts, windows } = cardOf(fall, verdicts);
  expect(counts).toEqual({ scored: 1, pending: 1, unpriced: 1, failed: 1, contaminated: 0 });
  expect(windows[1].by.verdict).toMatchObject([
    { name: "SELL", hitRate: 1, brier: expect.closeTo(0.16), finding: "too-few" },
  ]);
  expect(named(windows[0].by.verdict, "SELL").hitRate).toBe(0);
  expect(windows[2].by.verdict).toEqual([]);
});

test("a prompt version whose verdicts collapse is named before any of them matures", () => {
  const version = (promptHash, count, said, baseline) =>
    Array.from({ length: count }, (_, at) =>
      verdictOn(fall, 50, said(at), { driver: "model", model: "m", promptHash, baseline: baseline(at) }),
    );
  const [varied, holds] = [(at) => (at % 2 ? "BUY" : "SELL"), (at) => (at < 36 ? "HOLD" : "SELL")];
  const { mixes } = cardOf(fall, [
    ...version("a-before", 40, varied, varied),
    ...version("b-edited", 40, holds, varied),
    ...version("c-quiet-market", 40, holds, holds),
    ...version("d-new", 19, holds, varied),
  ]);
  expect(mixes.map(({ shares, collapsedTo }) => [shares.HOLD, collapsedTo])).toEqual([
    [0, null],
    [0.9, "HOLD"],
    [0.9, null],
    [1, null],
  ]);
});

test("overlapping windows, and many symbols on one day, count for less", () => {
  const worth = (days) =>
    sampleSize(
      days.map((day) => ({ day })),
      30,
    ).effectiveSamples;
  expect([worth([0, 30, 60]), worth([5, 5, 5, 5]), worth([0, 15])]).toEqual([3, 1, 4 / 3]);
  expect(worth(Array.from({ length: 300 }, (_, day) => day))).toBeCloseTo(10.3, 1);
  expect(shareInterval(0.42, 56)).toEqual([expect.closeTo(0.3, 2), expect.closeTo(0.55, 2)]);
});

test("the interval of daily 30-day calls holds the true rate of one half in 95% of markets", () => {
  const covered = Array.from({ length: 60 }, (_, seed) => {
    const bars = randomBars({ seed, count: 400 });
    const [{ interval }] = cardOf(
      bars,
      daily(bars, (index) => verdictOn(bars, index, "BUY")),
    ).windows[1].by.driver;
    return interval[0] < 0.5 && interval[1] > 0.5;
  });
  expect(covered.filter(Boolean).length).toBeGreaterThanOrEqual(57);
});

test("saying BUY all through a bull market is no better than the base rate", () => {
  const bull = randomBars({ count: 750, drift: 0.004 });
  const [grade] = cardOf(
    bull,
    daily(bull, (index) => verdictOn(bull, index, "BUY")),
  ).windows[1].by.driver;
  expect(grade.hitRate).toBeGreaterThan(0.8);
  expect(grade).toMatchObject({ baseRate: expect.closeTo(grade.hitRate, 10), finding: "unclear" });
});

test("a model that may have read the outcome is never pooled with one that cannot have", () => {
  const by = (model, index, rest) => verdictOn(walk, index, "BUY", { driver: "model", model, ...rest });
  const live = { recordedAt: `${by("new", 3).day}T21:00:00.000Z` };
  const verdicts = [by("old", 10), by("old", 11), by("new", 2), by("new", 3, live), verdictOn(walk, 4, "BUY")];
  const card = cardOf(walk, verdicts, { cutoffs: { old: verdicts[0].day } });
  const counted = (windows) => windows[1].by.driver.map(({ name, samples }) => [name, samples]);
  expect(counted(card.windows)).toEqual([
    ["model", 2],
    ["rules", 1],
  ]);
  expect(counted(card.contaminated)).toEqual([["model", 2]]);
});

test("a model and a debate are measured against their rivals on the same cases", () => {
  const verdicts = daily(walk, (index) => {
    const truth = willRise(walk, index, 30) ? 1 : -1;
    const seer = {
      driver: "model",
      model: "seer",
      promptHash: "p1",
      baseline: "BUY",
      calls: [roleCall("technical", truth, -truth)],
    };
    return verdictOn(walk, index, truth > 0 ? "BUY" : "SELL", seer);
  });
  const { comparisons, by } = cardOf(walk, verdicts, { cutoffs: { seer: "2020-01-01" } }).windows[1];
  expect(comparisons).toMatchObject([
    { kind: "model", name: "seer", hitRate: 1, finding: "better" },
    { kind: "debate", hitRate: 0, rivalHitRate: 1, finding: "worse" },
    { kind: "vote", differed: 0, finding: "unclear" },
  ]);
  expect(by.prompt).toMatchObject([{ name: "p1", finding: "better" }]);
  expect(named(by.role, "technical")).toMatchObject({ finding: "worse", brier: 0.5625 });
});

test("each guard, veto and rejection is priced by what followed", () => {
  const rewrites = [{ guard: "flash-crash", before: "BUY", after: "ACCUMULATE" }];
  const veto = { by: "rulebook", reasons: ["COOLDOWN: It was stopped out."] };
  const ticket = {
    id: "t1",
    symbol: "ACME",
    side: "sell",
    type: "market",
    createdAt: "2024-01-02T20:00:00.000Z",
    estimatedCost: "5000",
    currency: "USD",
  };
  const { interventions, rejections } = cardOf(fall, [verdictOn(fall, 0, "ACCUMULATE", { rewrites, veto })], {
    rejected: [ticket],
  }).windows[1];
  expect(interventions).toMatchObject([
    { kind: "guard", name: "flash-crash", saved: expect.closeTo(0.05, 10), finding: "too-few" },
    { kind: "veto", name: "COOLDOWN", saved: expect.closeTo(0.05, 10) },
    { kind: "owner", name: { text: "rejected sells" }, saved: expect.closeTo(-0.1, 10) },
  ]);
  expect(rejections).toMatchObject([{ ticketId: "t1", amount: "-500" }]);
});
