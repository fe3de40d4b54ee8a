import { type Command, Option } from "commander";
import { dream } from "../../../desk/scorecard/dream.ts";
import { scorecard } from "../../../desk/scorecard/scorecard.ts";
import { MAIN_WINDOW, WINDOWS } from "../../../domain/scorecard/outcomes.ts";
import { BAR } from "../../../domain/scorecard/patterns.ts";
import { plural } from "../../../domain/text.ts";
import { blocks, dim, hanging, warningLines, wrap } from "../../../terminal/layout.ts";
import { action, examples } from "../action.ts";
import { scorecardText } from "../scorecard-text.ts";

const THE_BAR =
  `A pattern needs ${BAR.samples} calls worth ${BAR.effectiveSamples} independent ones, a hit rate ${100 * BAR.lift} points from ` +
  `the base rate, and odds of luck under ${100 * BAR.falseAlarm}% across all the patterns tested.`;

function dreamText({ tested, written, insights, warnings }: Awaited<ReturnType<typeof dream>>): string {
  return blocks(
    tested === 0
      ? "The record is too short to test any pattern yet."
      : `Tested ${plural(tested, "pattern")}, and wrote ${plural(written.length, "new insight")}.`,
    written.join("\n"),
    insights.map(({ lesson, expires }) => hanging("• ", `${lesson} Until ${expires}.`)).join("\n"),
    dim(wrap(THE_BAR).join("\n")),
    warningLines(warnings),
  );
}

export function register(program: Command): void {
  program
    .command("scorecard")
    .description("show how each role, model, guard and veto has fared")
    .addOption(
      new Option("--window <days>", "the window to show").choices(WINDOWS.map(String)).default(String(MAIN_WINDOW)),
    )
    .addHelpText("after", examples("scorecard", "scorecard --window 7"))
    .action(
      action<{ window: string }>(async ({ options, open }) => {
        const result = await scorecard(await open(), {});
        return { json: result, text: () => scorecardText(result, Number(options.window)) };
      }),
    );

  program
    .command("dream")
    .description("turn the scorecard's clear patterns into insights for the committee")
    .addHelpText("after", examples("dream"))
    .action(
      action(async ({ open }) => {
        const result = await dream(await open(), {});
        return { json: result, text: () => dreamText(result) };
      }),
    );
}
