import fc from "fast-check";
import { expect, test } from "vitest";
import { advance, EMPTY_STATE, rewritesThePast } from "../desk-state.ts";
import { dec, sum } from "../money/decimal.ts";
import { addDays } from "../time.ts";
import { EMPTY_BOOKS } from "./books.ts";
import { effectiveEntries } from "./entries.ts";
import { foldBooks } from "./fold.ts";

const step = fc.record({
  kind: fc.constantFrom("buy", "buy", "opening", "sell", "sell", "split", "income", "fee", "deposit"),
  symbol: fc.constantFrom("A", "B"),
  size: fc.integer({ min: 1, max: 99_999 }),
  price: fc.integer({ min: 1, max: 99_999 }).map((cents) => dec(cents).dividedBy(100).toString()),
  fee: fc.constantFrom("0", "0.99", "7.5"),
  lots: fc.constantFrom("fifo", "highest", "average"),
  rate: fc.constantFrom("0.85", "0.9137", "1.02"),
  ratio: fc.constantFrom(["10", "1"], ["1", "3"], ["3", "2"]),
});

/** Any history that could have happened: a sell takes part or all of what is held. */
function historyOf(steps) {
  const entries = [];
  for (const { kind, symbol, size, price, fee, lots, rate, ratio } of steps) {
    const held = dec(foldBooks(EMPTY_BOOKS, entries).books.positions[symbol]?.quantity ?? 0);
    const quantity = (
      kind === "sell"
        ? size % 4
          ? held.times(size).dividedBy(1e5).toDecimalPlaces(4, 1)
          : held
        : dec(size).dividedBy(1000)
    ).toString();
    if (quantity === "0" || (kind === "split" && held.isZero())) continue;
    const amount = dec(quantity).times(price).toDecimalPlaces(2).toString();
    const fact = {
      split: { type: "split", symbol, to: ratio[0], from: ratio[1] },
      opening: { type: "opening", symbol, quantity, price },
      income: { type: "income", kind: "dividend", symbol, amount: price, withholding: fee },
      fee: { type: "fee", amount: price },
      deposit: { type: "deposit", amount: price },
    }[kind] ?? { type: "trade", side: kind, symbol, quantity, price, amount, fee, lots };
    const effectiveAt = `${addDays("2024-01-02", entries.length)}T20:00:00.000Z`;
    entries.push({ seq: entries.length + 1, effectiveAt, currency: "USD", rate, source: "owner", ...fact });
  }
  return entries;
}

const histories = fc.array(step, { minLength: 5, maxLength: 30 }).map(historyOf);

test("lots, cash and gains add up for any history", () => {
  const property = fc.property(histories, (entries) => {
    const sales = [];
    const { books, faults } = foldBooks(EMPTY_BOOKS, entries, { onSale: (sale) => sales.push(sale) });
    expect(faults.filter(({ code }) => code !== "OVERDRAWN")).toEqual([]);
    const positions = Object.values(books.positions);
    for (const position of positions) {
      for (const field of ["quantity", "cost", "baseCost"]) {
        expect(sum(position.lots.map((lot) => lot[field])).toString()).toBe(position[field]);
      }
    }
    const of = (type, amount) => sum(entries.filter((entry) => (entry.side ?? entry.type) === type).map(amount));
    const cameIn = of("deposit", ({ amount }) => amount)
      .plus(of("opening", ({ quantity, price }) => dec(quantity).times(price)))
      .plus(of("income", ({ amount, withholding }) => dec(amount).minus(withholding)))
      .minus(of("fee", ({ amount }) => amount));
    const atCost = sum([books.cash.USD ?? 0, ...positions.map(({ cost }) => cost)]);
    expect(atCost.toString()).toBe(cameIn.plus(sum(sales.map(({ gain }) => gain))).toString());

    const paid = of("buy", ({ amount, fee, rate }) => dec(amount).plus(fee).times(rate)).plus(
      of("opening", ({ quantity, price, rate }) => dec(quantity).times(price).times(rate)),
    );
    const received = of("sell", ({ amount, fee, rate }) => dec(amount).minus(fee).times(rate));
    expect(
      received
        .minus(paid)
        .plus(sum(positions.map(({ baseCost }) => baseCost)))
        .toString(),
    ).toBe(books.realizedGain);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

test("entries booked in any order give the books of their dates, and no earlier state is changed", () => {
  const shuffled = histories.chain((entries) =>
    fc.tuple(fc.constant(entries), fc.shuffledSubarray(entries, { minLength: entries.length })),
  );
  const property = fc.property(shuffled, ([entries, arrivals]) => {
    let state = EMPTY_STATE;
    for (const [index, entry] of arrivals.entries()) {
      const [before, copy] = [state, structuredClone(state)];
      state = advance(state, [entry], rewritesThePast(state, [entry]) ? arrivals.slice(0, index) : null).state;
      expect(before).toEqual(copy);
    }
    expect(state.books).toEqual(foldBooks(EMPTY_BOOKS, effectiveEntries(entries)).books);
  });
  fc.assert(property, { seed: 6, numRuns: 40 });
});

test("a strategy's stake follows its shares through a merger and a new ticker, and takes no spun-off ones", () => {
  const cash = { currency: "USD", rate: "1", fee: "0" };
  const entries = [
    {
      type: "trade",
      side: "buy",
      symbol: "A",
      quantity: "10",
      price: "100",
      amount: "1000",
      strategy: "trend",
      ...cash,
    },
    { type: "opening", symbol: "A", quantity: "30", price: "100", ...cash },
    { type: "spin-off", symbol: "A", into: "KID", to: "1", from: "2", costShare: "0.2" },
    { type: "merger", symbol: "A", quantity: "40", into: "B", received: "80", amount: "0", costShare: "1", ...cash },
    { type: "rename", symbol: "B", into: "C" },
  ].map((fact, index) => ({ seq: index + 1, effectiveAt: `2024-01-1${index}T20:00:00.000Z`, ...fact }));
  const { positions } = foldBooks(EMPTY_BOOKS, entries).books;
  expect(positions.C.stakes).toEqual({ trend: { quantity: "20", price: "40", since: entries[0].effectiveAt } });
  expect(positions.KID.stakes).toEqual({});
});
