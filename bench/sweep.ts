import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileHistory } from "../src/adapters/prices/folder-prices.ts";
import { readAxis } from "../src/domain/backtest/grid.ts";
import type { Study } from "../src/domain/backtest/setting.ts";
import { readStrategy } from "../src/domain/strategy/strategy.ts";
import { FREE, warmMilliseconds } from "./engine.ts";
import { CLI, type Figure, median, millisecondsOf, node, peakMegabytes } from "./measure.ts";
import { priceFolder } from "./price-files.ts";

const RANGES = ["fast=2:50:2", "slow=55:250:5"];
const STRATEGY_FILE = "templates/examples/golden-cross.md";
const WARM_PASSES = 5;
const WHOLE_RUNS = 5;

interface Rival {
  version: string;
  milliseconds: number[];
  finalEquity: number[];
}

const vectorbt = (python: string, file: string, passes: number): Rival =>
  JSON.parse(execFileSync(python, ["bench/vectorbt-sweep.py", file, String(passes)], { encoding: "utf8", env: {} }));

/** Sweeps of 1,000 tries each, set beside the one with no stop. */
const OTHERS: [name: string, change: (text: string) => string, ranges: string[]][] = [
  ["with a stop", (text) => text.replace("size:", "stop: 8%\nsize:"), RANGES],
  ["with a trail", (text) => text.replace("size:", "trail: 10%\nsize:"), RANGES],
  ["with a chandelier trail", (text) => text.replace("size:", "trail: best - 3 * atr(14)\nsize:"), RANGES],
  [
    "of a quarterly plan's weights and band",
    () =>
      "---\nparams: { stocks: 0.6, drift: 0.05 }\nhold: { SPY: stocks, OTHER: 1 - stocks }\nrebalance: quarter\nband: drift\n---\n",
    ["stocks=0.02:0.98:0.04", "drift=0.0025:0.1:0.0025"],
  ],
  [
    "of a monthly plan that follows the same averages",
    () =>
      "---\nparams: { fast: 50, slow: 200 }\nhold: [SPY]\nwhile: sma(fast) > sma(slow)\notherwise: OTHER\nrebalance: month\n---\n",
    RANGES,
  ],
];

async function warmSweeps(file: string): Promise<{ time: number; bars: number; others: Figure[] }> {
  const history = await fileHistory(file);
  const { days, ...columns } = history.bars;
  // The same prices backwards, on the same days.
  const backwards = Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column.toReversed()]));
  const other = { ...history, symbol: "OTHER", bars: { ...history.bars, ...backwards }, dividends: [], splits: [] };
  const text = readFileSync(STRATEGY_FILE, "utf8");
  function studyOf(written: string, ranges: string[]): Study {
    const strategy = readStrategy("golden-cross", STRATEGY_FILE, written);
    const histories = strategy.plan ? [history, other] : [history];
    return { ...FREE, strategies: [strategy], histories, axes: ranges.map(readAxis) };
  }
  const [time = 0] = warmMilliseconds([studyOf(text, RANGES)]);
  const [plain = 0, ...times] = warmMilliseconds([
    studyOf(text, RANGES),
    ...OTHERS.map(([, change, ranges]) => studyOf(change(text), ranges)),
  ]);
  const others = OTHERS.map(([name], place): Figure => {
    const taken = times[place] ?? Number.NaN;
    const detail = `${taken.toFixed(0)} ms beside ${plain.toFixed(0)} ms`;
    return { name: `a sweep ${name}, beside that`, value: taken / plain, unit: "×", target: { atMost: 2 }, detail };
  });
  return { time, bars: 1000 * days.length, others };
}

function besideVectorbt(python: string, file: string, command: string[], warm: number): Figure[] {
  // The first pass compiles, and fills numba's cache on disk for the whole processes below.
  const rival = vectorbt(python, file, 1 + WARM_PASSES);
  const ours: { finalEquity: string }[] = JSON.parse(node(command)).results;
  const gap = Math.max(
    ...ours.map(({ finalEquity }, index) => Math.abs(Number(finalEquity) - (rival.finalEquity[index] ?? Number.NaN))),
  );
  const pairs = Array.from({ length: WHOLE_RUNS }, () => [
    millisecondsOf(() => node(command)),
    millisecondsOf(() => vectorbt(python, file, 1)),
  ]);
  const [whole = 0, rivalWhole = 0] = [0, 1].map((side) => median(pairs.map((pair) => pair[side] ?? Number.NaN)));
  const faster = (name: string, time: number, rivalTime: number, atLeast: number): Figure => ({
    name: `faster than vectorbt ${rival.version}, ${name}`,
    value: rivalTime / time,
    unit: "×",
    target: { atLeast },
    detail: `${time.toFixed(0)} ms beside ${rivalTime.toFixed(0)} ms`,
  });
  return [
    faster("warm", warm, median(rival.milliseconds.slice(1)), 20),
    faster("as whole processes", whole, rivalWhole, 20),
    { name: "largest gap from vectorbt's final equity", value: gap, unit: "USD", target: { atMost: 0.01 } },
  ];
}

/** Set VECTORBT_PYTHON to a Python that has vectorbt for the comparison, and COUNTERSIGN_TEST_DATA for real SPY bars. */
export async function measure(): Promise<Figure[]> {
  const { COUNTERSIGN_TEST_DATA: data, VECTORBT_PYTHON: python } = process.env;
  const folder = data ? join(data, "bars") : priceFolder(["SPY"], 8448);
  const file = join(folder, "SPY.csv");
  const sweeps = RANGES.flatMap((range) => ["--sweep", range]);
  const command = [
    CLI,
    "backtest",
    "golden-cross",
    "SPY",
    "--prices",
    folder,
    "--no-caps",
    "--slippage-bps",
    "0",
    "--json",
    ...sweeps,
  ];
  const { time, bars, others } = await warmSweeps(file);
  return [
    {
      name: "1,000 moving-average pairs, warm",
      value: bars / time / 1000,
      unit: "M bars/s",
      detail: data ? "real SPY bars" : "a random walk",
    },
    { name: "its peak memory as a whole process", value: peakMegabytes(command), unit: "MB", target: { atMost: 200 } },
    ...others,
    ...(python ? besideVectorbt(python, file, command, time) : []),
  ];
}
