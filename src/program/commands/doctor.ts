import type { Command } from "commander";
import { action, examples } from "../../connectors/cli/action.ts";
import { asDeskError } from "../../desk/describe-error.ts";
import { booksChecks } from "../../doctor/books-checks.ts";
import { brokerChecks } from "../../doctor/broker-checks.ts";
import { chatChecks } from "../../doctor/chat-checks.ts";
import type { Check, Checks } from "../../doctor/check.ts";
import { claudeCodeChecks } from "../../doctor/claude-code-checks.ts";
import { deskChecks } from "../../doctor/desk-checks.ts";
import { jobChecks } from "../../doctor/job-checks.ts";
import { runChecks } from "../../doctor/run-checks.ts";
import type { Document } from "../../domain/words/document.ts";
import { labelled, section } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";

const CHECKS: Checks[] = [deskChecks, booksChecks, brokerChecks, runChecks, claudeCodeChecks, jobChecks, chatChecks];

/** What needs mending comes first. */
const checksDocument = (checks: Check[]): Document =>
  (["problem", "warning", "ok"] as const).flatMap((status) =>
    section(
      phrase(`doctor.${status}`),
      labelled(
        ...checks.filter((check) => check.status === status).map(({ name, detail }): [Text, Text] => [name, detail]),
      ),
    ),
  );

export function register(program: Command): void {
  program
    .command("doctor")
    .description("check the desk, its data sources and its model, and say how to mend each")
    .addHelpText("after", examples("doctor"))
    .action(
      action(async ({ open }) => {
        const checks = await open().then(
          async (desk) => (await Promise.all(CHECKS.map((check) => check(desk)))).flat(),
          (error: unknown): Check[] => [{ name: "desk", status: "problem", detail: asDeskError(error).said }],
        );
        const ok = checks.every(({ status }) => status !== "problem");
        return { json: { ok, checks }, text: () => checksDocument(checks), exitCode: ok ? undefined : 1 };
      }),
    );
}
