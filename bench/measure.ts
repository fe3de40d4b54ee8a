import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** One line of the report. With a `target`, the report says whether it was met. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  target?: { atMost: number } | { atLeast: number };
  detail?: string;
}

export const CLI = resolve("dist/cli.js");

/** The library as it is shipped. Run from source, each closure would pay for the loader's naming of it. */
export const library: typeof import("../src/index.ts") = await import(pathToFileURL(resolve("dist/index.js")).href);

const scratch = mkdtempSync(join(tmpdir(), "countersign-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

process.env.COUNTERSIGN_HOME = join(scratch, "home");

export const scratchDir = (): string => mkdtempSync(join(scratch, "b-"));

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

/** Runs node as a whole process with only a home of its own in its environment, and gives its standard output. */
export function node(args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: { COUNTERSIGN_HOME: process.env.COUNTERSIGN_HOME },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}:\n${stderr}${stdout}`);
  return stdout;
}

export function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Median times of two commands, run in turns so that both meet the same load. */
export function sideBySide(
  args: string[],
  baseline: string[] = ["-e", "0"],
  runs = 21,
): { ratio: number; detail: string } {
  const pairs = Array.from({ length: runs }, () => ({
    ours: millisecondsOf(() => node(args)),
    base: millisecondsOf(() => node(baseline)),
  }));
  const ours = median(pairs.map((pair) => pair.ours));
  const base = median(pairs.map((pair) => pair.base));
  return { ratio: ours / base, detail: `${ours.toFixed(0)} ms beside ${base.toFixed(0)} ms` };
}

/** One whole process's standard output, and what it used of the machine. */
export function withUsage(args: string[]): { stdout: string; usage: NodeJS.ResourceUsage } {
  const file = join(scratchDir(), "usage");
  const hook = `import fs from "node:fs";process.on("exit",()=>fs.writeFileSync(${JSON.stringify(file)},JSON.stringify(process.resourceUsage())))`;
  const stdout = node(["--import", `data:text/javascript,${encodeURIComponent(hook)}`, ...args]);
  return { stdout, usage: JSON.parse(readFileSync(file, "utf8")) };
}

/** The peak resident memory of one whole process. */
export const peakMegabytes = (args: string[]): number => withUsage(args).usage.maxRSS / 1024;
