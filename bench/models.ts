import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { RunReport } from "../src/domain/committee/results/report.ts";
import { tokensOf } from "../src/domain/committee/spending/cost.ts";
import { FUNDAMENTALS } from "../src/domain/market/research.ts";
import { modelServer } from "../test/support/model-server.ts";
import { CLI, type Figure, library, median } from "./measure.ts";
import { benchDesk, SYMBOLS, setModel } from "./run.ts";

const CALL_MS = 500;
const KNOWN_AT = "2024-12-30T12:00:00Z";

/** Briefs at their fullest: every figure, and as many headlines as the news analyst takes. */
const RESEARCH = JSON.stringify({
  company: { name: "Acme Ceramics Incorporated", exchange: "NYSE", industry: "Building materials" },
  fundamentals: [{ knownAt: KNOWN_AT, values: Object.fromEntries(Object.keys(FUNDAMENTALS).map((id) => [id, 0.25])) }],
  earnings: [{ knownAt: KNOWN_AT, day: "2025-02-03" }],
  headlines: Array(12).fill({
    knownAt: KNOWN_AT,
    publisher: "Example Wire",
    title: "Acme opens a second kiln as demand for roof tiles holds up in the north",
  }),
});

/** The longest chain of calls that had to follow one another: the debate, the CIO and each review. */
const criticalPathMs = ({ candidates }: RunReport): number =>
  CALL_MS *
  (Math.max(...candidates.map(({ rounds }) => rounds)) +
    1 +
    candidates.filter(({ steps }) => steps.at(-1)?.role === "risk-manager").length);

async function timed(run: () => Promise<RunReport>): Promise<{ ms: number; report: RunReport }> {
  const times: number[] = [];
  for (;;) {
    const start = performance.now();
    const report = await run();
    times.push(performance.now() - start);
    if (report.tickets.length !== 1) throw new Error("The run did not reach a ticket.");
    if (times.length === 3) return { ms: median(times), report };
  }
}

export async function measure(): Promise<Figure[]> {
  let neverAgree = false;
  const server = await modelServer(
    ({ role, round }) => (neverAgree && role === "technical" ? { reply: { signal: round % 2 } } : undefined),
    CALL_MS,
  );
  const { dir, prices } = benchDesk();
  for (const symbol of SYMBOLS) writeFileSync(join(prices, `${symbol}.research.json`), RESEARCH);
  setModel(dir, server.url);
  const inProcess = async (symbols: string[]): Promise<RunReport> =>
    library.runCommittee(await library.openDesk({ dir }), { symbols });
  const asProcess = async (symbols: string[]): Promise<RunReport> =>
    JSON.parse(
      (
        await promisify(execFile)(process.execPath, [CLI, "run", ...symbols, "--desk", dir, "--json"], {
          env: { COUNTERSIGN_HOME: process.env.COUNTERSIGN_HOME },
        })
      ).stdout,
    );

  const first = SYMBOLS.slice(0, 1);
  const [one, ten] = [await timed(() => inProcess(first)), await timed(() => inProcess(SYMBOLS))];
  const [wholeOne, wholeTen] = [await timed(() => asProcess(first)), await timed(() => asProcess(SYMBOLS))];
  neverAgree = true;
  const long = await inProcess(SYMBOLS);
  server.close();

  const ratio = (name: string, ms: number, beside: number, atMost?: number): Figure => ({
    name,
    value: ms / beside,
    unit: "×",
    detail: `${ms.toFixed(0)} ms beside ${beside.toFixed(0)} ms`,
    ...(atMost && { target: { atMost } }),
  });
  const tokens = (name: string, { cost, candidates }: RunReport): Figure => ({
    name,
    value: tokensOf(cost) / candidates.length,
    unit: "tokens",
    target: { atMost: 12_000 },
    detail: "the stand-in counts 3.5 characters as a token",
  });
  return [
    ratio("model run against its critical path, modules loaded", one.ms, criticalPathMs(one.report), 1.15),
    ratio("10 symbols against one, modules loaded", ten.ms, one.ms, 1.15),
    ratio("model run against its critical path, whole process", wholeOne.ms, criticalPathMs(wholeOne.report), 1.3),
    ratio("10 symbols against one, whole processes", wholeTen.ms, wholeOne.ms, 1.15),
    tokens("tokens for one symbol alone, two rounds", one.report),
    tokens("tokens a symbol among 10, two rounds", ten.report),
    tokens("tokens a symbol among 10, four rounds", long),
  ];
}
