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

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
const chosen = process.argv.slice(2);
for (const [area, load] of Object.entries(AREAS)) {
  if (chosen.length > 0 && !chosen.includes(area)) continue;
  console.log(`\n${area}`);
  for (const figure of await (await load()).measure()) {
    const value = `${Number(figure.value.toPrecision(3))} ${figure.unit}`;
    console.log(`  ${figure.name.padEnd(62)} ${value.padEnd(16)} ${verdict(figure).padEnd(28)} ${figure.detail ?? ""}`);
  }
}
