import type { Command } from "commander";

export const thesisOptions = (command: Command): Command =>
  command
    .option("--note <text>", "why you own it; it is kept with today's facts")
    .option(
      "--wrong-if <condition>",
      'with --note, what would prove it wrong, such as "revenueGrowth < 0"; it may be given again',
      (condition: string, earlier: string[] = []) => [...earlier, condition],
    );
