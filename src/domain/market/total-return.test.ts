import { expect, test } from "vitest";
import { dayNumber } from "../time.ts";
import { totalReturn } from "./total-return.ts";

const barsOf = (closes) => ({
  days: Int32Array.from(Object.keys(closes), dayNumber),
  close: Float64Array.from(Object.values(closes)),
});

test("a dividend is reinvested at its first bar, in today's shares, and changes no earlier value", () => {
  const bars = barsOf({ "2024-01-02": 50, "2024-01-03": 50, "2024-01-05": 40, "2024-01-08": 48 });
  const dividends = [
    { day: "2024-01-02", amount: "7" },
    { day: "2024-01-04", amount: "20" },
    { day: "2024-02-01", amount: "9" },
  ];
  const splits = [{ day: "2024-01-08", to: "2", from: "1" }];
  expect([...totalReturn({ bars, dividends, splits })]).toEqual([50, 50, 50, 60]);
});
