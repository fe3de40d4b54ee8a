import type { Command } from "commander";
import { propose } from "../../../desk/orders/propose.ts";
import { protect, unprotect } from "../../../desk/orders/protect.ts";
import { reject } from "../../../desk/orders/tickets.ts";
import { proposalDocument, ticketsDocument } from "../../../documents/ticket.ts";
import { badInput } from "../../../domain/errors.ts";
import { action, examples } from "../action.ts";
import { countersign } from "../countersign.ts";

export function register(program: Command): void {
  program
    .command("propose <side> <symbol> <quantity>")
    .description("check your own buy or sell against the rulebook, and get a ticket")
    .option("--limit <price>", "a limit order, in place of a market order")
    .option("--stop <price>", "the protective stop that follows a buy")
    .option("--strategy <name>", "the strategy whose exits will watch the holding")
    .option("--gtc", "keep a limit order until it is cancelled")
    .addHelpText("after", examples("propose buy AAPL 10 --limit 172 --stop 161", "propose sell AAPL 5"))
    .action(
      action(async ({ args: [side, symbol, quantity], options, open }) => {
        const desk = await open();
        const result = await propose.phrased(desk, { side, symbol, quantity, ...options });
        return {
          json: result,
          text: () => proposalDocument(result, desk.venue.name),
          exitCode: result.ticket ? undefined : 3,
        };
      }),
    );

  program
    .command("approve <id>")
    .description("countersign a ticket: check it again, send it, and protect the fill")
    .option("--yes", "do not ask; for scripts, and never for a real order")
    .addHelpText("after", examples("approve 3f9c2a1b"))
    .action(
      action<{ yes?: true }>(async ({ args: [id], options, open }) =>
        countersign(await open(), id, options.yes ?? false),
      ),
    );

  program
    .command("reject <id>")
    .description("say no to a ticket")
    .option("--reason <text>", "why, for the journal")
    .addHelpText("after", examples('reject 3f9c2a1b --reason "too close to earnings"'))
    .action(
      action(async ({ args: [id], options, open }) => {
        const result = await reject(await open(), { id, ...options });
        return { json: result, text: () => `Ticket ${result.ticket.id} is rejected. Nothing was sent.` };
      }),
    );

  program
    .command("protect <symbol>")
    .description("get a ticket for a holding's stop, or note that it needs none")
    .option("--stop <price>", "sell if the price falls to this")
    .option("--none", "it needs no stop; cancel the one it has")
    .addHelpText("after", examples("protect AAPL --stop 161", "protect VTI --none"))
    .action(
      action<{ stop?: string; none?: true }>(async ({ args: [symbol], options: { stop, none }, open }) => {
        if ((stop === undefined) === !none) throw badInput("USAGE", "Give either --stop PRICE or --none.");
        const desk = await open();
        const result = await (stop === undefined
          ? unprotect(desk, { symbol })
          : protect.phrased(desk, { symbol, stop }));
        return {
          json: result,
          text: () =>
            result.ticket
              ? ticketsDocument([result.ticket], desk.venue.name)
              : `${result.symbol} is noted as needing no stop.`,
        };
      }),
    );
}
