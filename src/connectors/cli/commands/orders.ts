import type { Command } from "commander";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { cancel } from "../../../desk/orders/cancel.ts";
import { halt, resume } from "../../../desk/orders/halt.ts";
import { orders, sync } from "../../../desk/orders/orders.ts";
import { resolve } from "../../../desk/orders/resolve.ts";
import { describeBooked } from "../../../domain/ledger/describe.ts";
import { describeTerms } from "../../../domain/orders/order.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { blocks, nextStep, warningLines } from "../../../terminal/layout.ts";
import { action, examples } from "../action.ts";
import { orderTable } from "../order-table.ts";

export function register(program: Command): void {
  program
    .command("orders")
    .description("show orders and their fills")
    .addHelpText("after", examples("orders"))
    .action(
      action(async ({ open }) => {
        const result = spoken(await callFresh(orders, await open(), {}));
        const text = (): string =>
          blocks(
            result.orders.length > 0 ? orderTable(result.orders) : "There are no orders yet.",
            ...result.waitingExits.map(
              (exit) => `Approved, and waiting for regular hours: ${describeTerms(exit)} (ticket ${exit.id}).`,
            ),
            ...result.outside.map((order) => `Placed outside the desk: ${describeTerms(order)} (${order.brokerId}).`),
            warningLines(result.warnings),
          );
        return { json: result, text };
      }),
    );

  program
    .command("cancel <id>")
    .description("cancel an order; a cancelled stop is not put back")
    .addHelpText("after", examples("cancel 7d1e44c0"))
    .action(
      action(async ({ args: [id], open }) => {
        const result = await cancel(await open(), { id });
        return { json: result, text: () => (result.order ? orderTable([result.order]) : "The sell will not be sent.") };
      }),
    );

  program
    .command("resolve <id>")
    .description("settle an order in doubt, once you have seen that the broker does not have it")
    .option("--broker-id <id>", "it did arrive, as this order of the broker's")
    .addHelpText("after", examples("resolve 7d1e44c0"))
    .action(
      action(async ({ args: [id], options, open }) => {
        const result = await resolve(await open(), { id, ...options });
        return { json: result, text: () => orderTable([result.order]) };
      }),
    );

  program
    .command("sync")
    .description("bring in fills, splits and dividends, and keep the stops right")
    .addHelpText("after", examples("sync"))
    .action(
      action(async ({ open }) => {
        const result = await sync(await open(), {});
        const text = (): string =>
          blocks(
            result.booked.map((entry) => describeBooked(entry).text).join("\n") || "Nothing new was booked.",
            result.orders.length > 0 && orderTable(result.orders),
            warningLines([...result.unprotected.map((symbol) => `${symbol} is UNPROTECTED.`), ...result.problems]),
          );
        return { json: result, text, exitCode: result.problems.length > 0 ? 1 : undefined };
      }),
    );

  program
    .command("halt")
    .description("stop all buying and cancel working buys; stops stay")
    .option("--reason <text>", "why, for the journal")
    .addHelpText("after", examples('halt --reason "on holiday"'))
    .action(
      action(async ({ options, open }) => {
        const result = await halt(await open(), options);
        const text = (): string =>
          blocks(
            nextStep(
              "The desk is halted: no buy will pass. Stops stay, and you can still sell.\nTo lift it:",
              "resume",
            ),
            result.workingBuys.length > 0 && `These buys are not yet cancelled:\n${orderTable(result.workingBuys)}`,
          );
        return { json: result, text };
      }),
    );

  program
    .command("resume")
    .description("lift your halt")
    .addHelpText("after", examples("resume"))
    .action(action(async ({ open }) => ({ json: await resume(await open(), {}), text: () => "Your halt is lifted." })));
}
