import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { csvOf, randomBars } from "./support/bars.ts";
import { cli, tempDir } from "./support/cli.ts";

const cwd = tempDir();
mkdirSync(join(cwd, "prices"));
const bars = randomBars({ count: 700 });
writeFileSync(join(cwd, "prices", "ACME.csv"), csvOf(bars));
const run = (line) => cli([...line.split(" "), "--prices", "prices"], { cwd });

describe("facts", () => {
  test("a symbol and its file give the same figures, with no desk", async () => {
    const [bySymbol, byFile] = await Promise.all([run("facts acme --json"), run("facts prices/ACME.csv --json")]);
    expect(bySymbol.json).toMatchObject({
      asOf: "2024-03-28",
      close: bars.close.at(-1),
      bars: 700,
      odds: [{ days: 30 }, { days: 60 }, { days: 90 }],
    });
    expect(byFile.json).toEqual(bySymbol.json);
  });

  test("a date hides the later bars, and a short history says what is unknown", async () => {
    const { stdout } = await run("facts prices/ACME.csv --as-of 2021-07-01");
    expect(stdout).toMatch(
      /on 2021-07-01[\s\S]*Regime +unknown[\s\S]*200-day average +unknown[\s\S]*too little history/,
    );
  });
});

describe("backtest", () => {
  test("it needs no desk, and stands beside buy-and-hold with what it could not test", async () => {
    const { status, stdout } = await run("backtest mean-reversion ACME");
    expect(status).toBe(0);
    expect(stdout).toMatch(/Strategy +Buy and hold[\s\S]*Not tested[\s\S]*no earnings[\s\S]*5 bps of slippage/);
  });

  test("a strategy with no stop is vetoed under the caps, and says what to do", async () => {
    expect((await run("backtest golden-cross ACME")).stdout).toMatch(/never traded[\s\S]*MISSING_STOP[\s\S]*--no-caps/);
  });

  test("a sweep's best try equals that try alone, and its report is one page with the owner's words as text", async () => {
    const file =
      "---\nparams: { n: 5, m: 2 }\nenter: close > sma(n)\nexit:\n  <script>alert(1)</script>: close < sma(m)\nsize: all-in\n---\n";
    writeFileSync(join(cwd, "mine.md"), file);
    const { json } = await run(
      "backtest mine.md ACME --no-caps --sweep n=5:20:5 --sweep m=10,20 --report r.html --json",
    );
    expect(json.results).toHaveLength(8);
    const alone = await run(
      `backtest mine ACME,acme --no-caps --param n=${json.params.n} --param m=${json.params.m} --json`,
    );
    expect(alone.json.trades).toEqual(json.trades);
    const page = readFileSync(join(cwd, "r.html"), "utf8");
    expect([...page.matchAll(/<h2>(.*?)</g)].map(([, title]) => title)).toEqual([
      "Equity",
      "Drawdown",
      "The deepest falls",
      "Weights over time",
      "Sweep",
      "The best tries",
      "Returns by year",
      "Rolling returns, a year",
      "Yearly return over the last year",
      "Monthly returns",
      "Trades",
      "Trades",
      "Assumptions",
    ]);
    expect(page.match(/class="buy"/g)).toHaveLength(json.trades.length);
    expect(page).toContain("&lt;script&gt;alert(1)");
    expect(page).toMatch(/Best of 8 tries.*; No caps[\s\S]*<pre>---\nparams/);
    expect(page).not.toMatch(/<script|NaN|undefined|https?:/);
  });

  test("on a desk it keeps to the desk's caps, and reaches the snapshot", async () => {
    await run("init desk");
    const rules = join(cwd, "desk", "rules.md");
    writeFileSync(rules, readFileSync(rules, "utf8").replace(/maxPositions: \d+/, "maxPositions: 0"));
    const { json } = await run("backtest mean-reversion ACME --desk desk --json");
    expect([json.trades, json.vetoes[0].codes]).toEqual([[], ["MAX_POSITIONS"]]);
    const { backtests } = JSON.parse(readFileSync(join(cwd, "desk", "desk-state.json"), "utf8"));
    expect(backtests).toMatchObject([
      { strategy: "mean-reversion", symbol: "ACME", period: { bars: 700 }, metrics: { trades: 0, sharpe: null } },
    ]);
    expect(backtests[0].buyHoldSpark).toHaveLength(40);
  });
});

test.concurrent.each([
  ["facts ACEM", 'Did you mean "ACME"?'],
  ["facts missing.csv", "no file at missing.csv"],
  ["backtest golden-cros ACME", 'Did you mean "golden-cross"?'],
  ["backtest golden-cross ACME --cash 0", "above zero"],
  ["backtest", "there is none here"],
  ["backtest golden-cross", "at least one symbol"],
  ["backtest sixty-forty ACME", "names its own symbols"],
  ["backtest sixty-forty --deposit 500", "such as 500/month"],
  ["backtest golden-cross ACME --from 2024-02-01 --to 2023-01-01", "after its end"],
  ["backtest golden-cross ACME --no-caps --sweep fats=1:5", 'Did you mean "fast"?'],
  ["backtest golden-cross ACME --walk-forward 3", "Add a range"],
  ["backtest golden-cross ACME --report prices/ACME.csv", "ends in .html"],
])("%s is bad input, with its cure", async (line, message) => {
  const { status, json } = await run(`${line} --json`);
  expect([status, json.error.message]).toEqual([2, expect.stringContaining(message)]);
});
