import type { Command } from "commander";
import { cancel } from "../../../desk/orders/cancel.ts";
import { halt, resume } from "../../../desk/orders/halt.ts";
import { sync } from "../../../desk/orders/orders.ts";
import { resolve } from "../../../desk/orders/resolve.ts";
import { haltDocument, orderTable, syncDocument } from "../../../documents/orders.ts";
import { action, examples } from "../action.ts";

export function register(program: Command): void {
  program
    .command("cancel <id>")
    .description("cancel an order; a cancelled stop is not put back")
    .addHelpText("after", examples("cancel 7d1e44c0"))
    .action(
      action(async ({ args: [id], open }) => {
        const result = await cancel.phrased(await open(), { id });
        return {
          json: result,
          text: () => (result.order ? [orderTable([result.order])] : "The sell will not be sent."),
        };
      }),
    );

  program
    .command("resolve <id>")
    .description("settle an order in doubt, once you have seen that the broker does not have it")
    .option("--broker-id <id>", "it did arrive, as this order of the broker's")
    .addHelpText("after", examples("resolve 7d1e44c0"))
    .action(
      action(async ({ args: [id], options, open }) => {
        const result = await resolve.phrased(await open(), { id, ...options });
        return { json: result, text: () => [orderTable([result.order])] };
      }),
    );

  program
    .command("sync")
    .description("bring in fills, splits and dividends, and keep the stops right")
    .addHelpText("after", examples("sync"))
    .action(
      action(async ({ open }) => {
        const result = await sync.phrased(await open(), {});
        return { json: result, text: () => syncDocument(result), exitCode: result.problems.length > 0 ? 1 : undefined };
      }),
    );

  program
    .command("halt")
    .description("stop all buying and cancel working buys; stops stay")
    .option("--reason <text>", "why, for the journal")
    .addHelpText("after", examples('halt --reason "on holiday"'))
    .action(
      action(async ({ options, open }) => {
        const result = await halt.phrased(await open(), options);
        return { json: result, text: () => haltDocument(result) };
      }),
    );

  program
    .command("resume")
    .description("lift your halt")
    .addHelpText("after", examples("resume"))
    .action(action(async ({ open }) => ({ json: await resume(await open(), {}), text: () => "Your halt is lifted." })));
}
