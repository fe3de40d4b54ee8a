import { type Command, Option } from "commander";
import * as z from "zod";
import { action, examples } from "../../connectors/cli/action.ts";
import { parseInput } from "../../desk/operation.ts";
import { wholeNumber } from "../../domain/fields.ts";

const input = z.object({
  seeds: wholeNumber(1, 10_000_000).default(1000),
  from: wholeNumber(1, 1_000_000_000).default(1),
  broker: z.enum(["robinhood", "alpaca"]).optional(),
  replay: z
    .string()
    .regex(/^[1-9]\d{0,9}(:[1-9]\d{0,5})?$/, "Give a seed as the drill printed it, such as 17 or 17:42")
    .transform((text) => text.split(":").map(Number))
    .optional(),
});

export function register(program: Command): void {
  program
    .command("drill")
    .description("run the desk through simulated broker faults and crashes, and audit it (needs no desk or network)")
    .option("--seeds <n>", "how many stories to run (default: 1000)")
    .option("--from <seed>", "the first seed (default: 1)")
    .option("--broker <name>", "robinhood or alpaca (default: each in turn)")
    .addOption(new Option("--replay <seed>", "tell one seed's story, step by step").conflicts(["seeds", "from"]))
    .addHelpText("after", examples("drill --seeds 10000", "drill --replay 17"))
    .action(
      action(async ({ options }) => {
        const { seeds, from, broker, replay: [seed, crashAt] = [] } = parseInput(input, options);
        const { drillProgress, drillText } = await import("../../drill/drill-text.ts");
        const report = seed
          ? await (await import("../../drill/drill.ts")).replay({ seed, crashAt, broker })
          : await (await import("../../drill/threads.ts")).drillOnThreads(
              { from, seeds, broker },
              drillProgress(seeds),
            );
        return { json: report, text: () => drillText(report), exitCode: report.violations > 0 ? 1 : undefined };
      }),
    );
}
