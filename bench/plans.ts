import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileHistory } from "../src/adapters/prices/folder-prices.ts";
import type { Study } from "../src/domain/backtest/setting.ts";
import { readStrategy } from "../src/domain/strategy/strategy.ts";
import { FREE, runBacktest, warmMilliseconds } from "./engine.ts";
import { CLI, type Figure, median, peakMegabytes } from "./measure.ts";
import { priceFolder } from "./price-files.ts";

/** As many as from June 2008 to April 2026. */
const BARS = 4488;
const BT_PASSES = 4;

async function studyOf(folder: string, symbols: string[], rule: string): Promise<Study> {
  const text = `---\n${rule}\nrebalance: month\n---\n`;
  writeFileSync(join(folder, "plan.md"), text);
  const histories = await Promise.all(symbols.map((symbol) => fileHistory(join(folder, `${symbol}.csv`))));
  return { ...FREE, strategies: [readStrategy("plan", "plan.md", text)], histories };
}

function besideBt(python: string, folder: string, study: Study, warm: number): Figure[] {
  const rival: { version: string; milliseconds: number[]; finalEquity: number } = JSON.parse(
    execFileSync(python, ["bench/bt-plan.py", folder, String(BT_PASSES)], { encoding: "utf8", env: {}, stdio: "pipe" }),
  );
  const time = median(rival.milliseconds.slice(1));
  const gap = Math.abs(Number(runBacktest(study).result.finalEquity) / rival.finalEquity - 1);
  return [
    {
      name: `faster than bt ${rival.version}, warm`,
      value: time / warm,
      unit: "×",
      target: { atLeast: 100 },
      detail: `${warm.toFixed(1)} ms beside ${time.toFixed(0)} ms`,
    },
    { name: "gap from bt's final equity", value: 100 * gap, unit: "%", target: { atMost: 0.1 } },
  ];
}

async function rotations(): Promise<Figure> {
  const symbols = Array.from({ length: 500 }, (_, index) => `S${index}`);
  const folder = priceFolder(symbols, BARS);
  const among = (some: string[]): Promise<Study> =>
    studyOf(folder, some, `hold: [${some}]\ntop: 10\nrank: monthly(change(total, 12))`);
  const [many = 0, few = 0] = warmMilliseconds([await among(symbols), await among(symbols.slice(0, 50))], 3);
  return {
    name: "a top-10 rotation among 500 symbols, beside one among 50",
    value: many / few,
    unit: "×",
    target: { atMost: 12 },
    detail: `${many.toFixed(0)} ms beside ${few.toFixed(0)} ms, warm`,
  };
}

/** Set BT_PYTHON to a Python that has bt for the comparison. It fills at the close that it decided on, so no open has a gap. */
export async function measure(): Promise<Figure[]> {
  const { BT_PYTHON: python } = process.env;
  const folder = priceFolder(["SPY", "AGG"], BARS, { gaps: false });
  const study = await studyOf(folder, ["SPY", "AGG"], "hold: { SPY: 60%, AGG: 40% }");
  const [warm = 0] = warmMilliseconds([study], 25);
  const command = [CLI, "backtest", join(folder, "plan.md"), "--prices", folder, "--no-caps", "--json"];
  return [
    { name: "monthly 60/40 over 18 years, warm", value: warm, unit: "ms" },
    { name: "its peak memory as a whole process", value: peakMegabytes(command), unit: "MB", target: { atMost: 150 } },
    ...(python ? besideBt(python, folder, study, warm) : []),
    await rotations(),
  ];
}
