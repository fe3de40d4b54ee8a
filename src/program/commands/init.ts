import type { Command } from "commander";
import { action, examples, say } from "../../connectors/cli/action.ts";
import { confirmed, hasTerminal } from "../../connectors/cli/ask.ts";
import { startProject } from "../../connectors/mcp/claude-code/refresh.ts";
import { createDesk } from "../../create-desk.ts";
import { formatMoney } from "../../domain/money/format.ts";
import type { Rules } from "../../domain/settings/rules.ts";
import type { Venue } from "../../domain/trading/venue.ts";
import { VENUE_NAMES, venueOf } from "../../domain/trading/venue.ts";
import { blocks, bold, nextStep, table, warningLines, wrap } from "../../terminal/layout.ts";

const FIRST_STEPS: Record<Venue["books"], [words: string, command: string]> = {
  desk: ["screen the watchlist:", "run"],
  owner: ["bring in your holdings:", "import statement.csv"],
  broker: ["connect your account:", "login"],
};

const FILES = [
  ["rules.md", "your risk caps and target assets"],
  ["desk.md", "settings, and a few words on you for the committee"],
  ["watchlist.md", "the symbols to screen"],
  ["strategies/", "when to buy and when to leave"],
  ["CLAUDE.md", 'run "claude" here to talk to a portfolio manager'],
];

const TRADE_OFF =
  'Each real order needs your signature: a passphrase typed at a terminal, which no model sees. With "approval: session", the form that the desk draws in Claude Code approves too. That is quicker, and weaker: any hook or program that can answer the form can spend your money, within your caps.';

const approvalText = (approval = "signature"): string =>
  wrap(`${TRADE_OFF} This desk has "approval: ${approval}". To change it, edit rules.md and sign again.`).join("\n");

async function askApproval(): Promise<Rules["approval"]> {
  say(wrap(TRADE_OFF).join("\n"));
  return (await confirmed("Allow approval inside Claude Code?")) ? "session" : "signature";
}

export function register(program: Command): void {
  program
    .command("init [dir]")
    .description("make a desk; it never overwrites one")
    .option("--broker <name>", "paper (the default), manual for hand-kept books, or robinhood")
    .option("--cash <amount>", "opening cash (default: 100000 on paper, else none)")
    .option("--currency <code>", "the base currency (default: USD)")
    .option(
      "--approval <way>",
      "on a robinhood desk: signature (the default), or session to approve in Claude Code too",
    )
    .addHelpText(
      "after",
      examples("init my-desk", "init books --broker manual --currency CNY", "init live --broker robinhood"),
    )
    .action(
      action<{ broker?: string; approval?: Rules["approval"] }>(async ({ args: [named], options, json, where }) => {
        const isLive =
          VENUE_NAMES.includes(options.broker ?? "") && venueOf(options.broker ?? "").approval === "signature";
        const isAsked = isLive && !options.approval && !json && hasTerminal();
        const approval = isAsked ? await askApproval() : options.approval;
        const { desk, made } = await createDesk(
          { ...where, dir: named ?? where.dir ?? (process.env.COUNTERSIGN_DESK || ".") },
          { ...options, approval },
        );
        made.kept.push(...(await startProject(desk)));
        const [words, command] = FIRST_STEPS[desk.venue.books];
        const cash = made.cash === "0" ? "" : ` with ${formatMoney(made.cash, made.currency)}`;
        const text = (): string =>
          blocks(
            `${bold(`Made a ${made.broker} desk`)}${cash} in ${desk.dir}`,
            table(["", ""], FILES),
            isLive && !isAsked && approvalText(approval),
            warningLines(made.kept.map((name) => `${name} was there already, and is left as it was.`)),
            nextStep(`In that folder, ${words}`, command),
          );
        return { json: { desk: desk.dir, ...made }, text };
      }),
    );
}
