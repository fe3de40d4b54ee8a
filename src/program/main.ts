#!/usr/bin/env node
import { Command, CommanderError, Help } from "commander";
import { packageVersion } from "../adapters/templates.ts";
import { examples, say, voiceAt } from "../connectors/cli/action.ts";
import { describeError } from "../desk/describe-error.ts";
import { badInput, type ErrorKind } from "../domain/errors.ts";
import { PLAIN_ENGLISH } from "../domain/words/phrase.ts";
import { findDesk } from "../open-desk.ts";
import { COMMANDS, DAILY } from "./commands.ts";

const EXIT_CODES: Record<ErrorKind, number> = { failed: 1, "bad-input": 2, refused: 3 };
const GLOBAL_FLAG = /^--(?:json|desk|as-of|prices)(?:=|$)/;
let voice = PLAIN_ENGLISH;
const words = process.argv.slice(2);

function report(error: unknown): void {
  const { kind, code, message } = describeError(error, voice);
  if (words.includes("--json")) process.stdout.write(`${JSON.stringify({ error: { code, message } }, null, 2)}\n`);
  else say(message);
  if (process.env.COUNTERSIGN_DEBUG) console.error(error);
  process.exitCode = EXIT_CODES[kind];
}

/** Each command's own help gives its arguments, so the list has only names. */
function listDailyFirst(program: Command): void {
  const daily = DAILY.flatMap((name) => program.commands.find((command) => command.name() === name) ?? []);
  for (const command of daily) command.helpGroup("Every day:");
  program.configureHelp({
    subcommandTerm: (command) => command.name(),
    visibleCommands: (root) => [...new Set([...daily, ...root.commands])],
    groupItems: (_, visible, groupOf) => new Help().groupItems(visible, visible, groupOf),
  });
}

async function main(): Promise<void> {
  const program = new Command("countersign")
    .description(
      "An investment desk for one person. Analysts research, code enforces your caps, and nothing trades until you countersign.",
    )
    .version(packageVersion())
    .option("--desk <dir>", "the desk's folder (default: here, or the nearest parent that is one)")
    .option("--json", "print one JSON document")
    .option("--as-of <date>", "set the clock just before that day's close")
    .option("--prices <dir>", "read SYMBOL.csv files in place of Yahoo")
    .addHelpText("after", examples("demo", "init my-desk --plan sixty-forty", "run --help"))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .hook("preAction", (root) => {
      const { desk: dir, asOf, prices } = root.opts();
      voice = voiceAt({ dir, asOf, prices });
    })
    .exitOverride();

  const own = words.filter(
    (word, index) => !GLOBAL_FLAG.test(word) && !/^--(desk|as-of|prices)$/.test(words[index - 1] ?? ""),
  );
  // With no command, a desk shows its brief.
  if (own.length === 0 && (words.some((word) => word.startsWith("--desk")) || findDesk()))
    for (const list of [words, own]) list.unshift("brief");
  const [name = ""] = own.filter((word) => !word.startsWith("-"));
  const asked = COMMANDS.filter(([, names]) => names.split(" ").includes(name));
  for (const [heading, , load] of asked.length > 0 ? asked : COMMANDS)
    (await load()).register(program.commandsGroup(`${heading}:`));
  if (asked.length === 0) listDailyFirst(program);
  if (words.length === 0) return program.outputHelp();

  await program.parseAsync(words, { from: "user" }).catch((error: unknown) => {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    const problem =
      error.code === "commander.help"
        ? "a command is missing"
        : error.message.replace(/^error: /, "").replace("\n", " ");
    throw badInput("USAGE", `countersign: ${problem}\nSee "countersign ${asked.length > 0 ? `${name} ` : ""}--help".`);
  });
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : 1),
);
main().catch(report);
