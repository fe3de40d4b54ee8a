import type { Command } from "commander";
import { action, examples } from "../../connectors/cli/action.ts";
import { describeError } from "../../desk/describe-error.ts";
import { brokerChecks } from "../../doctor/broker-checks.ts";
import { chatChecks } from "../../doctor/chat-checks.ts";
import type { Check, Checks } from "../../doctor/check.ts";
import { claudeCodeChecks } from "../../doctor/claude-code-checks.ts";
import { deskChecks } from "../../doctor/desk-checks.ts";
import { jobChecks } from "../../doctor/job-checks.ts";
import { runChecks } from "../../doctor/run-checks.ts";
import { spoken, textOf } from "../../domain/words/phrase.ts";
import { green, hanging, padding, red, widthOf, yellow } from "../../terminal/layout.ts";

const CHECKS: Checks[] = [deskChecks, brokerChecks, runChecks, claudeCodeChecks, jobChecks, chatChecks];

const COLOURS = { ok: green, warning: yellow, problem: red };

function checksText(checks: Check[]): string {
  const width = Math.max(...checks.map(({ name }) => widthOf(name)));
  return checks
    .map(({ name, status, detail }) =>
      hanging(`${COLOURS[status](status.padEnd(7))}  ${name}${padding(name, width)}  `, textOf(detail)),
    )
    .join("\n");
}

export function register(program: Command): void {
  program
    .command("doctor")
    .description("check the desk, its data sources and its model, and say how to mend each")
    .addHelpText("after", examples("doctor"))
    .action(
      action(async ({ open }) => {
        const checks = await open().then(
          async (desk) => (await Promise.all(CHECKS.map((check) => check(desk)))).flat(),
          (error: unknown): Check[] => [{ name: "desk", status: "problem", detail: describeError(error).message }],
        );
        const ok = checks.every(({ status }) => status !== "problem");
        return { json: { ok, checks: spoken(checks) }, text: () => checksText(checks), exitCode: ok ? undefined : 1 };
      }),
    );
}
