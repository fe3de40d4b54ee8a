import type { Command } from "commander";
import { action, examples } from "../../connectors/cli/action.ts";

export function register(program: Command): void {
  program
    .command("demo [dir]")
    .description("see the whole desk at work on a made-up market, with no network or key")
    .option("--serve", "give it months of history, and open the dashboard on it")
    .option("--port <n>", "the dashboard's port")
    .addHelpText("after", examples("demo", "demo --serve"))
    .action(action(async (call) => (await import("../demo-tour.ts")).demoTour(call)));
}
