import fc from "fast-check";
import { expect, test } from "vitest";
import { REGIMES } from "../market/regime.ts";
import { applyGuards } from "./guards.ts";
import { isBuy, VERDICTS } from "./verdict.ts";

const dip = { strategy: "dip", isTarget: false };
const calm = { regime: "uptrend", vixPercentile: 0.5, spike: 1, isAggressive: false, setups: [dip] };
const guarded = (verdict, conditions = {}, confidence = 0.7) =>
  applyGuards({ verdict, confidence, strategy: verdict === "HOLD" ? null : "dip" }, { ...calm, ...conditions });

test.each([
  ["BUY", {}, "BUY"],
  ["BUY", { regime: "crash" }, "HOLD"],
  ["ACCUMULATE", { regime: "unknown" }, "HOLD"],
  ["BUY", { regime: "unknown", setups: [{ ...dip, isTarget: true }] }, "BUY"],
  ["BUY", { regime: "crash", setups: [{ ...dip, isTarget: true }] }, "HOLD"],
  ["BUY", { vixPercentile: 0.85 }, "ACCUMULATE"],
  ["ACCUMULATE", { spike: 2 }, "HOLD"],
  ["BUY", { vixPercentile: null, spike: null }, "BUY"],
  ["HOLD", { isAggressive: true }, "ACCUMULATE"],
  ["HOLD", { isAggressive: true, setups: [] }, "HOLD"],
  ["HOLD", { isAggressive: true, regime: "range_bound" }, "HOLD"],
  ["ACCUMULATE", { isAggressive: true, spike: 2.5 }, "HOLD"],
])("%s under %j ends as %s", (verdict, conditions, expected) => {
  expect(guarded(verdict, conditions).judgement.verdict).toBe(expected);
});

test("guards run in order, and each rewrite is kept", () => {
  expect(guarded("BUY", { spike: 3 }, 0.95)).toMatchObject({
    judgement: { verdict: "HOLD", confidence: 0.6 },
    rewrites: [
      { guard: "overconfidence", before: "BUY", after: "ACCUMULATE" },
      { guard: "flash-crash", before: "ACCUMULATE", after: "HOLD" },
    ],
  });
});

test("no guard touches a sell, undoes another, or leaves a buy in a crash", () => {
  const conditions = fc.record({
    regime: fc.constantFrom(...REGIMES),
    vixPercentile: fc.constantFrom(null, 0.2, 0.85, 1),
    spike: fc.constantFrom(null, 1, 2, 5),
    isAggressive: fc.boolean(),
  });
  fc.assert(
    fc.property(
      fc.constantFrom(...VERDICTS),
      conditions,
      fc.constantFrom(0, 0.7, 0.95, 1),
      (verdict, given, confidence) => {
        const { judgement, rewrites } = guarded(verdict, given, confidence);
        if (verdict === "SELL" || verdict === "TRIM") expect(rewrites).toEqual([]);
        if (rewrites.some(({ guard }) => guard === "aggressive"))
          expect([rewrites.length, judgement.strategy]).toEqual([1, "dip"]);
        if (given.regime === "crash") expect(isBuy(judgement.verdict)).toBe(false);
      },
    ),
    { seed: 7, numRuns: 1000 },
  );
});
