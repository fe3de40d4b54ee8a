import type { Command } from "commander";
import { dream } from "../../../desk/scorecard/dream.ts";
import { dreamDocument } from "../../../documents/scorecard.ts";
import { action, examples } from "../action.ts";

export function register(program: Command): void {
  program
    .command("dream")
    .description("turn the scorecard's clear patterns into insights for the committee")
    .addHelpText("after", examples("dream"))
    .action(
      action(async ({ open }) => {
        const result = await dream.phrased(await open(), {});
        return { json: result, text: () => dreamDocument(result) };
      }),
    );
}
