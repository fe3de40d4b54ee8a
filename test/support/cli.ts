import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";

const scratch = process.env.COUNTERSIGN_TEST_SCRATCH;

/** A new empty folder, removed when the run ends. */
export const tempDir = (name = "t") => mkdtempSync(join(scratch, `${name}-`));

/** `npm test` has just built the package in place. */
export const IS_BUILT = Boolean(process.env.COUNTERSIGN_TEST_BUILT);

function copyBuild(to) {
  for (const name of ["dist", "package.json"]) cpSync(name, join(to, name), { recursive: true });
  for (const name of ["node_modules", "templates"]) symlinkSync(resolve(name), join(to, name));
}

/** The built CLI's path, outside the checkout. In a part of the suite, the first test that needs it builds it. */
export function cliPath() {
  const home = join(scratch, "package");
  if (!existsSync(home)) {
    const draft = tempDir("build");
    if (IS_BUILT) copyBuild(draft);
    else execFileSync(process.execPath, [resolve("scripts/build.mjs"), "--out", join(draft, "dist")]);
    try {
      renameSync(draft, home);
    } catch (error) {
      // Another worker finished first.
      if (!existsSync(home)) throw error;
    }
  }
  return join(home, "dist", "cli.js");
}

/** Node's option to load a module of this folder first. It holds the text, so any user's process can read it. */
export const preloading = (name) =>
  `--import=data:text/javascript;base64,${readFileSync(new URL(name, import.meta.url), "base64")}`;

/** The environment of a test's process: loopback services, a private home, and nothing of the developer's. */
export function cliEnv(extra = {}) {
  const { PATH, COUNTERSIGN_HOME } = process.env;
  const services = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^COUNTERSIGN_[A-Z]+_URL$/.test(name)),
  );
  const NODE_OPTIONS = `${preloading("loopback-only.mjs")} ${extra.NODE_OPTIONS ?? ""}`;
  return { PATH, COUNTERSIGN_HOME, ...services, ...extra, NODE_OPTIONS };
}

export const startCli = (args, { cwd = scratch, env = {} } = {}) =>
  spawn(process.execPath, [cliPath(), ...args], { cwd, env: cliEnv(env) });

/** Runs the built CLI to its end. `json` is standard output parsed, when `--json` was given. */
export function cli(args, { input = "", ...options } = {}) {
  const child = startCli(args, options);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.end(input);
  return new Promise((done) => child.on("close", done)).then((status) => {
    if (`${output.stdout}${output.stderr}`.includes("[object Object]"))
      throw new Error(`A phrase was printed unspoken:\n${output.stdout}${output.stderr}`);
    return { status, ...output, json: args.includes("--json") ? JSON.parse(output.stdout) : undefined };
  });
}
