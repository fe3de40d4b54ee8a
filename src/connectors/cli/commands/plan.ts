import type { Command } from "commander";
import { callFresh } from "../../../desk/account/sync-account.ts";
import { plan } from "../../../desk/plans/plan.ts";
import { rebalance } from "../../../desk/plans/rebalance.ts";
import { setPlan } from "../../../desk/plans/set-plan.ts";
import { planDocument, rebalanceDocument } from "../../../documents/plan.ts";
import { action, examples } from "../action.ts";
export function register(program: Command): void {
  program
    .command("plan [name]")
    .description("show the plan and whether it is due, or choose one")
    .option("--share <share>", "its part of equity, such as 80% (default: all but the cash buffer)")
    .option("--adopt", "write a plan from what you hold today")
    .option("--none", "stop keeping a plan; nothing is sold")
    .addHelpText("after", examples("plan", "plan sixty-forty --share 80%", "plan --adopt"))
    .action(
      action(async ({ args: [strategy], options, open }) => {
        const desk = await open();
        const isChange = strategy !== undefined || Object.keys(options).length > 0;
        const result = await (isChange ? setPlan.phrased(desk, { strategy, ...options }) : callFresh(plan, desk, {}));
        return { json: result, text: () => planDocument(result) };
      }),
    );

  program
    .command("rebalance")
    .description("get one basket that goes back to the plan's weights, or frees cash")
    .option("--raise <amount>", "sell enough to leave this much cash to withdraw")
    .option("--buy-only", "put spare cash to work, and sell nothing")
    .addHelpText("after", examples("rebalance", "rebalance --raise 5000"))
    .action(
      action(async ({ options, open }) => {
        const desk = await open();
        const result = await rebalance.phrased(desk, options);
        return { json: result, text: () => rebalanceDocument(result, desk.venue.name) };
      }),
    );
}
