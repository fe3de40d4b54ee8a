import type { Command } from "commander";
import { readTemplates } from "../../adapters/templates.ts";
import { action, examples, say } from "../../connectors/cli/action.ts";
import { confirmed, hasTerminal } from "../../connectors/cli/ask.ts";
import { startProject } from "../../connectors/mcp/claude-code/refresh.ts";
import { createDesk } from "../../create-desk.ts";
import { venueAsked } from "../../desk/setup/init.ts";
import { refused } from "../../domain/errors.ts";
import { formatMoney } from "../../domain/money/format.ts";
import type { Rules } from "../../domain/settings/rules.ts";
import { readStrategy } from "../../domain/strategy/strategy.ts";
import type { Venue } from "../../domain/trading/venue.ts";
import { BROKER_NAMES, VENUE_NAMES, venueOf } from "../../domain/trading/venue.ts";
import { phrase, textOf } from "../../domain/words/phrase.ts";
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

async function askPlan(): Promise<{ plan?: string; share?: string }> {
  const { select } = await import("@clack/prompts");
  const answered = (answer: string | symbol): string => {
    if (typeof answer === "string") return answer;
    throw refused("CANCELLED", "No desk was made.");
  };
  const plans = Object.entries(readTemplates("plans")).map(([file, text]) =>
    readStrategy(file.slice(0, -3), file, text),
  );
  const options = [
    ...plans.map(({ name, about }) => ({ value: name, hint: about ?? "" })),
    { value: "", label: "no plan", hint: "only single ideas, which leave most of the cash idle" },
  ];
  const message = "Keep a plan? It says what to hold. None of these is a recommendation.";
  const plan = answered(await select({ message, options, initialValue: "sixty-forty", output: process.stderr }));
  if (!plan) return {};
  const shares = [
    ["80%", "about a fifth"],
    ["90%", "about a tenth"],
    ["50%", "about half"],
    ["", "nothing"],
  ].map(([value = "", label]) => ({ value, label }));
  const share = answered(
    await select({
      message: "How much shall be left for the committee's ideas and yours?",
      options: shares,
      output: process.stderr,
    }),
  );
  return share ? { plan, share } : { plan };
}

export function register(program: Command): void {
  program
    .command("init [dir]")
    .description("make a desk; it never overwrites one")
    .option("--broker <name>", `one of ${BROKER_NAMES.join(", ")} (default: paper); manual is for hand-kept books`)
    .option("--live", "at a broker that has paper accounts too, use the one with real money")
    .option("--cash <amount>", "opening cash (default: 100000 on paper, else none)")
    .option("--plan <name>", "keep a plan: sixty-forty, three-fund, trend-five, dual-momentum or inverse-volatility")
    .option("--share <share>", "the plan's part of equity; the rest is for ideas (default: 99%)")
    .option("--currency <code>", "the base currency (default: USD)")
    .option("--approval <way>", "with real money: signature (the default), or session to approve in Claude Code too")
    .addHelpText(
      "after",
      examples(
        "init my-desk",
        "init my-desk --plan sixty-forty --share 80%",
        "init books --broker manual --currency CNY",
        "init trial --broker alpaca",
        "init live --broker robinhood",
      ),
    )
    .action(
      action<{ broker?: string; live?: boolean; plan?: string; approval?: Rules["approval"] }>(
        async ({ args: [named], options, json, where }) => {
          const { broker = "paper", live } = options;
          const isLive = VENUE_NAMES.includes(broker) && venueAsked(broker, live).approval === "signature";
          const isAsked = isLive && !options.approval && !json && hasTerminal();
          const approval = isAsked ? await askApproval() : options.approval;
          // Hand-kept books and a broker's account already hold something, which "plan --adopt" keeps.
          const isNew = venueOf(broker).books === "desk";
          const plan = isNew && !options.plan && !json && hasTerminal() ? await askPlan() : {};
          const { desk, made } = await createDesk(
            { ...where, dir: named ?? where.dir ?? (process.env.COUNTERSIGN_DESK || ".") },
            { ...options, ...plan, approval },
          );
          made.kept.push(...(await startProject(desk)));
          const isPlanned = isNew && (options.plan || "plan" in plan);
          const [words, command] = isPlanned ? ["get the plan's first basket:", "run"] : FIRST_STEPS[desk.venue.books];
          const cash = made.cash === "0" ? "" : ` with ${formatMoney(made.cash, made.currency)}`;
          const text = (): string =>
            blocks(
              `${bold(`Made ${/^[aeiou]/.test(made.broker) ? "an" : "a"} ${made.broker} desk`)}${cash} in ${desk.dir}`,
              table(["", ""], FILES),
              desk.venue.books === "broker" &&
                wrap(textOf(phrase("init.account", { isLive, broker: desk.venue.title }))).join("\n"),
              isLive && !isAsked && approvalText(approval),
              warningLines(made.kept.map((name) => `${name} was there already, and is left as it was.`)),
              nextStep(`In that folder, ${words}`, command),
            );
          return { json: { desk: desk.dir, ...made }, text };
        },
      ),
    );
}
