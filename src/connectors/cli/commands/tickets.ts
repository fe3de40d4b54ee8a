import type { Command } from "commander";
import { ticketsNamed } from "../../../desk/orders/find.ts";
import { propose } from "../../../desk/orders/propose.ts";
import { protect, unprotect } from "../../../desk/orders/protect.ts";
import { reject } from "../../../desk/orders/tickets.ts";
import { proposalDocument, ticketsDocument } from "../../../documents/tickets.ts";
import { badInput } from "../../../domain/errors.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { action, examples } from "../action.ts";
import { countersign } from "../countersign.ts";
import { thesisOptions } from "../thesis-options.ts";

export function register(program: Command): void {
  thesisOptions(program.command("propose <side> <symbol> [quantity] [currency]"))
    .description("check your own buy or sell against the rulebook, and get a ticket")
    .option("--amount <money>", "spend or raise this much, in place of a quantity")
    .option("--limit <price>", "a limit order, in place of a market order")
    .option("--stop <price>", "the protective stop that follows a buy: a price, or a share such as 8%")
    .option("--trail <rule>", "raise the stop after each close, to a share under the best close, such as 10%")
    .option("--strategy <name>", "the strategy whose exits will watch the holding")
    .option("--lots <dates>", "the lots that a sale takes, by purchase date: 2024-03-01,2024-05-02")
    .option("--gtc", "keep a limit order until it is cancelled")
    .addHelpText(
      "after",
      examples(
        "propose buy AAPL 10 --limit 172 --stop 161",
        "propose buy AAPL 2000 USD --stop 8%",
        "propose sell AAPL 50%",
      ),
    )
    .action(
      action(async ({ args: [side, symbol, size, currency], options, open }) => {
        const desk = await open();
        const quantity = currency ? `${size} ${currency}` : size;
        const result = await propose.phrased(desk, { side, symbol, quantity, ...options });
        return {
          json: result,
          text: () => proposalDocument(result, desk.venue.name),
          exitCode: result.ticket ? undefined : 3,
        };
      }),
    );

  program
    .command("approve <ids...>")
    .description("countersign tickets or a basket: check again, send, and protect the fill")
    .option("--yes", "do not ask; for scripts, and never for a real order")
    .option("--no-follow", "do not wait for an order that rests; shares may then have no stop until the next sync")
    .addHelpText("after", examples("approve 3f9c2a1b"))
    .action(
      action<{ yes?: true; follow: boolean }>(async ({ args: [ids], options, open }) =>
        countersign(await open(), ids, options),
      ),
    );

  program
    .command("reject <ids...>")
    .description("say no to tickets or a basket")
    .option("--reason <text>", "why, for the journal")
    .addHelpText("after", examples('reject 3f9c2a1b --reason "too close to earnings"'))
    .action(
      action(async ({ args: [ids], options, open }) => {
        const desk = await open();
        const { orders } = await desk.journal.read();
        // A mistyped id stops it before any is rejected.
        for (const id of ids) ticketsNamed(orders, id.toLowerCase());
        const results: Awaited<ReturnType<typeof reject>>[] = [];
        for (const id of ids) results.push(await reject(desk, { id, ...options }));
        const said = results.map(
          ({ id, ticket }) => `${id === ticket.id ? "Ticket" : "Basket"} ${id} is rejected. Nothing was sent.`,
        );
        return { json: results.length === 1 ? results[0] : { rejected: results }, text: () => said.join("\n") };
      }),
    );

  program
    .command("protect <symbol>")
    .description("get a ticket for a holding's stop, or note that it needs none")
    .option("--stop <price>", "sell if the price falls to this, or by a share such as 8%")
    .option("--trail <rule>", "raise the stop after each close, to a share under the best close, such as 10%")
    .option("--none", "it needs no stop; cancel the one it has")
    .addHelpText("after", examples("protect AAPL --stop 161", "protect AAPL --trail 10%", "protect VTI --none"))
    .action(
      action<{ stop?: string; trail?: string; none?: true }>(
        async ({ args: [symbol], options: { none, ...asked }, open }) => {
          if (((asked.stop ?? asked.trail) === undefined) === !none)
            throw badInput("USAGE", phrase("trail.stopOrTrail"));
          const desk = await open();
          const result = await (none ? unprotect(desk, { symbol }) : protect.phrased(desk, { symbol, ...asked }));
          return {
            json: result,
            text: () =>
              result.ticket
                ? ticketsDocument([result.ticket], desk.venue.name)
                : `${result.symbol} is noted as needing no stop.`,
          };
        },
      ),
    );
}
