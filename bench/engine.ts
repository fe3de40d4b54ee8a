import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import type { Study } from "../src/domain/backtest/setting.ts";
import { median, millisecondsOf, scratchDir } from "./measure.ts";

const WARM_PASSES = 7;

const outfile = join(scratchDir(), "engine.mjs");
await build({ input: "src/domain/backtest/backtest.ts", platform: "node", output: { file: outfile, format: "esm" } });

/** Bundled as it is shipped, since the library has no sweep and the loader slows every closure. */
export const { runBacktest }: typeof import("../src/domain/backtest/backtest.ts") = await import(
  pathToFileURL(outfile).href
);

export const FREE = { cash: "100000", slippageBps: 0, commission: "0", caps: null, targets: [] };

/** The median time of each study, once the compiler has seen them all. They run in turns, and so meet the same load. */
export function warmMilliseconds(studies: Study[], passes = WARM_PASSES): number[] {
  const rounds = Array.from({ length: 2 * passes }, () =>
    studies.map((study) => millisecondsOf(() => runBacktest(study))),
  );
  return studies.map((_, place) => median(rounds.slice(passes).map((round) => round[place] ?? Number.NaN)));
}
