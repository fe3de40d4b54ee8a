import { spawn } from "node:child_process";
import type { Command } from "commander";
import { action, examples, say } from "../../connectors/cli/action.ts";
import { hasTerminal, typedSecret } from "../../connectors/cli/ask.ts";
import { checkUp } from "../../desk/account/check-up.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Login } from "../../desk/ports/login.ts";
import { checkUpDocument } from "../../documents/check-up.ts";
import { badInput } from "../../domain/errors.ts";
import { BROKER_NAMES, venueOf } from "../../domain/trading/venue.ts";
import { paragraph } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences, textOf } from "../../domain/words/phrase.ts";

function loginOf({ custodian, venue }: Desk): Login {
  if (custodian?.login) return custodian.login;
  const names = BROKER_NAMES.filter((name) => venueOf(name).books === "broker");
  throw badInput("NOT_LIVE", phrase("login.notLive", { broker: venue.name, names }));
}

async function askSecret(label: Text): Promise<string> {
  const answer = await typedSecret(textOf(label));
  if (answer) return answer;
  throw badInput("LOGIN_FAILED", phrase("login.untyped"));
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
    .description("connect this desk to your account at its broker")
    .option("--no-browser", "only print the address to visit")
    .addHelpText("after", examples("login"))
    .action(
      action<{ browser: boolean }>(async ({ open, options }) => {
        const desk = await open();
        const login = loginOf(desk);
        await login.begin({
          say: desk.notify,
          visit(address) {
            say(address);
            if (options.browser && hasTerminal()) openBrowser(address);
          },
          ask: hasTerminal() ? askSecret : null,
        });
        desk.notify(await login.whereKept());
        const result = await checkUp(desk).catch((error: unknown) => {
          desk.notify(phrase("login.unusable"));
          throw error;
        });
        return { json: result, text: () => checkUpDocument(result, desk.settings.currency) };
      }),
    );

  program
    .command("logout")
    .description("forget your login; orders and stops stay at the broker")
    .addHelpText("after", examples("logout"))
    .action(
      action(async ({ open }) => {
        const desk = await open();
        const { loggedOut, advice } = await loginOf(desk).end();
        const said = loggedOut ? phrase("login.erased", { broker: desk.venue.title }) : phrase("login.none");
        return { json: { loggedOut }, text: () => [paragraph(sentences(said, advice))] };
      }),
    );
}
