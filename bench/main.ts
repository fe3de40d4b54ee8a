import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import type { Figure } from "./measure.ts";

/** `npm run bench -- NAME…` runs only the named areas. */
const AREAS: Record<string, () => Promise<{ measure(): Promise<Figure[]> }>> = {
  books: () => import("./books.ts"),
  answers: () => import("./answers.ts"),
  run: () => import("./run.ts"),
  models: () => import("./models.ts"),
  backtest: () => import("./backtest.ts"),
  plans: () => import("./plans.ts"),
  sweep: () => import("./sweep.ts"),
  import: () => import("./import.ts"),
  drill: () => import("./drill.ts"),
  serve: () => import("./serve.ts"),
};

function verdict({ value, target, unit }: Figure): string {
  if (!target) return "";
  const [words, met] =
    "atMost" in target
      ? [`at most ${target.atMost}`, value <= target.atMost]
      : [`at least ${target.atLeast}`, value >= target.atLeast];
  return `${met ? "met" : "MISSED"}: ${words} ${unit}`;
}

async function print(area: string): Promise<void> {
  console.log(`\n${area}`);
  for (const figure of (await (await AREAS[area]?.())?.measure()) ?? []) {
    const value = `${Number(figure.value.toPrecision(3))} ${figure.unit}`;
    console.log(`  ${figure.name.padEnd(62)} ${value.padEnd(16)} ${verdict(figure).padEnd(28)} ${figure.detail ?? ""}`);
  }
}

const chosen = process.argv.slice(2);
if (process.env.BENCH_AREA) await print(process.env.BENCH_AREA);
else {
  console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
  // A child's peak memory starts from its parent's, so each area gets a process of its own.
  for (const area of Object.keys(AREAS).filter((name) => chosen.length === 0 || chosen.includes(name)))
    execFileSync(process.execPath, [...process.execArgv, import.meta.filename], {
      env: { ...process.env, BENCH_AREA: area },
      stdio: "inherit",
    });
}
