import type { Desk } from "../src/desk/desk.ts";
import type { Draft } from "../src/domain/entry.ts";
import { asOfInstant } from "../src/domain/market/calendar.ts";
import { addDays } from "../src/domain/time.ts";
import { library, scratchDir } from "./measure.ts";
import { priceFolder } from "./price-files.ts";

export const money = { currency: "USD", rate: "1", source: "owner" };

export const manualDesk = async (): Promise<Desk> =>
  (await library.createDesk({ dir: scratchDir() }, { broker: "manual", cash: "100000" })).desk;

const DAYS = 3600;

/** An account of ten years, which has bought twice for each sale. `options` open it on the day that its prices end. */
export async function wideDesk(
  holdings: number,
  trades: number,
): Promise<{ desk: Desk; symbols: string[]; options: string[] }> {
  const symbols = Array.from({ length: holdings }, (_, index) => `S${index}`);
  const desk = await manualDesk();
  const trade = (index: number): Draft => {
    const [round, price] = [Math.floor(index / holdings), 40 + ((index * 37) % 2000) / 100];
    return {
      type: "trade",
      ...(round % 3 === 2 ? { side: "sell", lots: "fifo" } : { side: "buy" }),
      symbol: symbols[index % holdings] ?? "",
      quantity: String(round % 3 === 2 ? 3 : 5),
      price: price.toFixed(2),
      amount: String(Number((price * (round % 3 === 2 ? 3 : 5)).toFixed(2))),
      fee: "0.5",
      ...money,
      effectiveAt: asOfInstant(addDays("2015-02-20", Math.floor((index * DAYS) / trades))),
    };
  };
  await desk.journal.transact(() => [
    { type: "deposit", amount: "10000000", ...money, effectiveAt: asOfInstant("2015-01-30") },
    ...Array.from({ length: trades }, (_, index) => trade(index)),
  ]);
  const prices = priceFolder([...symbols, "SPY"], 2520);
  return { desk, symbols, options: ["--desk", desk.dir, "--prices", prices, "--as-of", "2024-12-31"] };
}
