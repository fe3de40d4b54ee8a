import { spawn } from "node:child_process";
import type { Command } from "commander";
import { type Grants, grantsFor } from "../../adapters/brokers/robinhood/grant.ts";
import { action, examples, say } from "../../connectors/cli/action.ts";
import { hasTerminal } from "../../connectors/cli/ask.ts";
import { checkUp } from "../../desk/account/check-up.ts";
import type { Desk } from "../../desk/desk.ts";
import { checkUpDocument } from "../../documents/check-up.ts";
import { badInput } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";

function grantsOf({ settings: { broker }, config }: Desk): Grants {
  if (broker.name === "robinhood") return grantsFor(config, broker.url);
  throw badInput("NOT_LIVE", phrase("login.notLive", { broker: broker.name }));
}

const OPENERS: Record<string, string[]> = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };

/** The address is printed too, so a machine with no browser loses nothing. */
function openBrowser(address: string): void {
  const [command = "xdg-open", ...args] = OPENERS[process.platform] ?? [];
  spawn(command, [...args, address], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

export function register(program: Command): void {
  program
    .command("login")
    .description("connect a robinhood desk to your Agentic account")
    .option("--no-browser", "only print the address to visit")
    .addHelpText("after", examples("login"))
    .action(
      action<{ browser: boolean }>(async ({ open, options }) => {
        const desk = await open();
        const { logIn } = await import("../../adapters/brokers/robinhood/login.ts");
        await logIn(grantsOf(desk), (address) => {
          say(`Give your consent in a browser on this machine. Robinhood will ask on your phone too.\n${address}`);
          if (options.browser && hasTerminal()) openBrowser(address);
        });
        const result = await checkUp(desk).catch((error: unknown) => {
          say("Your login is saved, but the desk cannot use the account.");
          throw error;
        });
        return { json: result, text: () => checkUpDocument(result, desk.settings.currency) };
      }),
    );

  program
    .command("logout")
    .description("forget your Robinhood login; orders and stops stay at the broker")
    .addHelpText("after", examples("logout"))
    .action(
      action(async ({ open }) => {
        const loggedOut = await grantsOf(await open()).forget();
        const text = loggedOut
          ? "Your login is erased from this machine. Orders and stops stay at Robinhood.\nTo end the access itself, disconnect the agent in Robinhood's app."
          : "You were not logged in.";
        return { json: { loggedOut }, text: () => text };
      }),
    );
}
