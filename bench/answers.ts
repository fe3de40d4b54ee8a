import type { Draft } from "../src/domain/entry.ts";
import { asOfInstant } from "../src/domain/market/calendar.ts";
import { CLI, type Figure, node, sideBySide } from "./measure.ts";
import { wideDesk } from "./wide-desk.ts";

/** Each command, and how many times as long as `status` it may take. */
const ANSWERS: [command: string, atMost: number][] = [
  ["brief --since 2024-12-24", 2],
  ["risk", 3],
  ["tax", 3],
];

/** With a stop under every holding, and three alerts. */
async function watchedDesk(holdings: number, trades: number): Promise<string[]> {
  const { desk, symbols, options } = await wideDesk(holdings, trades);
  const stop = { stop: "1", strategy: null, ticketId: null, effectiveAt: asOfInstant("2024-12-30") };
  await desk.journal.transact(() => symbols.map((symbol): Draft => ({ type: "protection", symbol, ...stop })));
  for (const symbol of ["SPY", "S1", "S2"]) node([CLI, "alert", "add", symbol, "close < sma(200)", ...options]);
  return options;
}

export async function measure(): Promise<Figure[]> {
  const [usual, large] = [await watchedDesk(30, 5000), await watchedDesk(300, 50_000)];
  return ANSWERS.flatMap(([command, most]) => {
    const words = command.split(" ");
    const figure = (name: string, own: string[], beside: string[], atMost: number): Figure => {
      const { ratio, detail } = sideBySide([CLI, ...own], [CLI, ...beside], 7);
      return { name: `${words[0]} ${name}`, value: ratio, unit: "×", target: { atMost }, detail };
    };
    return [
      figure("on 30 holdings and 5,000 trades, against status", [...words, ...usual], ["status", ...usual], most),
      figure("at ten times that size, against the first", [...words, ...large], [...words, ...usual], 10),
    ];
  });
}
