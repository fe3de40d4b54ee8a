import { expect, test } from "vitest";
import { factsOf } from "../market/fact.ts";
import { textOf } from "../words/phrase.ts";
import { ground } from "./grounding.ts";

const brief = {
  company: { symbol: "MMM", name: "3M Company" },
  price: {
    gaps: [],
    facts: factsOf("2024-03-28T20:00:00.000Z", "USD", [
      ["rsi14", "RSI (14)", 41.2, "points"],
      ["sma50", "50-day average", 1181.3, "price"],
    ]),
  },
};

test("code fills in a cited figure, and says which fact it is", () => {
  expect(ground(["RSI is {rsi14}."], brief)).toEqual([
    {
      text: "RSI is 41.2.",
      parts: [
        { text: "RSI is ", fact: null },
        { text: "41.2", fact: "rsi14" },
        { text: ".", fact: null },
      ],
      unverified: null,
    },
  ]);
});

test.each([
  "RSI 28, support at 181.30",
  "RSI is ２８",
  "Up {rsi14}0 points",
  "Its 90-day record",
  "{ weight } is high",
  "{constructor}",
])("%s is unverified, and the claim beside it stands", (claim) => {
  const [bad, good] = ground([claim, "It is under {{sma50}}."], brief);
  expect(textOf(bad.unverified)).toMatch(/^it /);
  expect(good).toMatchObject({ text: "It is under 1,181.30.", unverified: null });
});

test("a name with digits in it is not a figure", () => {
  expect(ground(["3M is under its 50-day average, or SMA50."], brief)[0].unverified).toBeNull();
});

test("a claim cannot move a terminal's cursor or start a line of its own", () => {
  expect(ground(["Fine.\n\n# APPROVED\u001b[A\u202e"], brief)[0].text).toBe("Fine. # APPROVED [A");
});
