import fc from "fast-check";
import { expect, test } from "vitest";
import { backToWeights, dueMoves, putToWork, raising } from "./rebalance.ts";

function allocation(values, cash = 0, more = {}) {
  const sleeves = [0.6, 0.3, 0.1].map((weight, index) => ({ symbol: "ABC"[index], weight, value: values[index] }));
  return {
    sleeves,
    equity: values.reduce((a, b) => a + b, cash),
    share: 1,
    cash,
    cashBuffer: 0,
    minOrder: 25,
    ...more,
  };
}
const rounded = (moves) => moves.map(({ symbol, amount }) => `${symbol} ${Math.round(amount)}`);
const QUIET = { isPeriodEnd: false, band: 0.05, inflow: 0, invested: 0 };

test("60/30/10 at 68/21/11 sells what is over and buys what is under, sales first", () => {
  expect(rounded(backToWeights(allocation([6800, 2100, 1100])))).toEqual(["A -800", "C -100", "B 900"]);
});

test("a plan is due at a period's end only outside its band, and between for new cash alone", () => {
  expect(dueMoves(allocation([6500, 2500, 1000]), { ...QUIET, isPeriodEnd: true })).toBeNull();
  expect(dueMoves(allocation([6501, 2499, 1000]), { ...QUIET, isPeriodEnd: true }).why).toBe("weights");
  expect(dueMoves(allocation([6800, 2100, 1100], 500), QUIET)).toBeNull();
  expect(rounded(dueMoves(allocation([6800, 2100, 1100], 500), { ...QUIET, inflow: 500 }).moves)).toEqual(["B 500"]);
  expect(dueMoves(allocation([6800, 2100, 1100], 24), { ...QUIET, inflow: 24 })).toBeNull();
});

test("no trades spend cash that is not there, and raising leaves what was asked", () => {
  const amount = fc.integer({ min: 0, max: 20_000 });
  const property = fc.property(fc.tuple(amount, amount, amount), amount, amount, (values, cash, wanted) => {
    const given = allocation(values, cash, { share: 0.9, cashBuffer: 0.1 });
    const net = (moves) => moves.reduce((sum, move) => sum + move.amount, 0);
    for (const moves of [backToWeights(given), putToWork(given)]) {
      if (moves.some((move) => move.amount > 0)) expect(cash - net(moves)).toBeGreaterThan(0.1 * given.equity - 1e-6);
      expect(moves.filter((move) => Math.abs(move.amount) < 25)).toEqual([]);
    }
    const sales = raising(given, wanted);
    expect(sales === null).toBe(wanted > given.equity);
    if (!sales) return;
    expect(cash - net(sales)).toBeGreaterThan(wanted - 1e-6);
    for (const sale of sales) expect(-sale.amount).toBeLessThan(values["ABC".indexOf(sale.symbol)] + 1e-6);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
