import type { Command } from "commander";
import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import type { Document } from "../../domain/words/document.ts";
import type { Voice } from "../../domain/words/phrase.ts";
import { PLAIN_ENGLISH, spoken } from "../../domain/words/phrase.ts";
import { flagsOf, type OpenOptions, openDesk } from "../../open-desk.ts";
import { printable } from "../../terminal/layout.ts";
import { terminalText } from "../../terminal/render.ts";

/** A command's result: one document for `--json`, the same for people, and the exit status if not 0. */
export interface Shown {
  json: unknown;
  text: () => string | Document;
  exitCode?: 1 | 2 | 3;
}

export interface Call<Options> {
  /** The command's arguments, in order. A variadic one is a list. */
  args: Command["processedArgs"];
  options: Options;
  json: boolean;
  /** `--desk`, `--as-of` and `--prices`, as `openDesk` takes them. */
  where: OpenOptions;
  open(): Promise<Desk>;
}

/** Progress and notices go to standard error, so that standard output holds only the result. */
export const say = (message: string): void => void process.stderr.write(`${printable(message)}\n`);

export const voiceAt = (where: OpenOptions): Voice => voiceOf({ flags: flagsOf(where) });

export function show({ json, text, exitCode }: Shown, asJson: boolean, voice = PLAIN_ENGLISH): void {
  const shown = asJson ? "" : text();
  const output = asJson
    ? JSON.stringify(spoken(json, voice), null, 2)
    : printable(typeof shown === "string" ? shown : terminalText(shown, voice));
  if (output !== "") process.stdout.write(`${output}\n`);
  process.exitCode = exitCode ?? 0;
}

/** Makes commander's action from a function that returns what to show, or nothing if it printed for itself. */
export function action<Options = object>(
  perform: (call: Call<Options>) => Promise<Shown | undefined>,
): (this: Command) => Promise<void> {
  return async function () {
    const { desk: dir, asOf, prices, json = false } = this.optsWithGlobals();
    const where = { dir, asOf, prices, ports: { notify: say } };
    // Commander has built the options from the command's own definitions.
    const options = this.opts() as Options;
    const shown = await perform({ args: this.processedArgs, options, json, where, open: () => openDesk(where) });
    if (shown) show(shown, json, voiceAt(where));
  };
}

/** Help text that ends a command's `--help`. */
export const examples = (...commands: string[]): string =>
  `\nExample:\n${commands.map((command) => `  countersign ${command}`).join("\n")}`;
