import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { cliEnv, cliPath } from "./cli.ts";

/** The terminal comes from util-linux's `script`. */
export const noTerminal = process.platform !== "linux";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** Runs the built CLI at a terminal. Each of `answers` is `[prompt, typed]`, and is typed once its prompt shows. */
export async function atTerminal(args, answers, { cwd, env = {}, watch = () => {} }) {
  const command = `stty cols 120 rows 50; exec ${[process.execPath, cliPath(), ...args].map(quoted).join(" ")}`;
  const child = spawn("script", ["-qec", command, "/dev/null"], { cwd, env: cliEnv(env) });
  const waiting = [...answers];
  let shown = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    shown += text;
    watch(shown);
    if (waiting[0] && shown.includes(waiting[0][0])) child.stdin.write(`${waiting.shift()[1]}\r`);
  });
  const [status] = await once(child, "close");
  return { status, screen: stripVTControlCharacters(shown).replaceAll("\r", "") };
}
