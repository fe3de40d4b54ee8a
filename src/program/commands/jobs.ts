import { resolve } from "node:path";
import type { Command } from "commander";
import { action, examples, say, show } from "../../connectors/cli/action.ts";
import { showsReport } from "../../connectors/cli/report-command.ts";
import { cronLines } from "../../connectors/schedule/cron-lines.ts";
import { type JobResult, runJob } from "../../connectors/schedule/run-job.ts";
import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import { ADD_A_JOB, jobsDocument, report } from "../../documents/jobs.ts";
import { badInput } from "../../domain/errors.ts";
import type { Job } from "../../domain/schedule/job.ts";
import { jobsOf } from "../../domain/settings/schedule.ts";
import { didYouMean } from "../../domain/text.ts";
import { paragraph } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences, textOf } from "../../domain/words/phrase.ts";
import { terminalText } from "../../terminal/render.ts";

function jobNamed({ settings }: Desk, name: string): Job {
  const job = jobsOf(settings.schedule).find((each) => each.name === name);
  if (job) return job;
  const advice = didYouMean(name, Object.keys(settings.schedule.jobs)) || phrase("job.listed");
  throw badInput("UNKNOWN_JOB", sentences(phrase("job.unknown", { name }), advice));
}

const resultInWords = (result: JobResult): Text =>
  "message" in result
    ? result.message
    : phrase(result.outcome === "busy" ? "jobs.busy" : "jobs.notDue", { name: result.job });

export function register(program: Command): void {
  const jobs = showsReport(program.command("jobs"), {
    ...report,
    examples: ["jobs", ADD_A_JOB, "jobs run stops", "jobs cron"],
  });

  jobs
    .command("run <name>")
    .description("run one job now; cash moves only for the periods that are owed")
    .option("--if-due", "do nothing unless its time has come")
    .addHelpText("after", examples("jobs run stops", "jobs run rent --if-due"))
    .action(
      action<{ ifDue?: boolean }>(async ({ args: [name], options, json, open }) => {
        const desk = await open();
        const result = await runJob(desk, jobNamed(desk, name), { force: !options.ifDue });
        if (result.outcome !== "failed") return { json: result, text: () => [paragraph(resultInWords(result))] };
        // Cron mails what is written to standard error.
        if (!json) say(textOf(sentences(phrase("job.failed", { name }), result.message), voiceOf(desk)));
        show({ json: result, text: () => "", exitCode: 1 }, json, voiceOf(desk));
        // Work that hangs would keep the process, and the job's lock, for ever.
        if (result.failure === "DEADLINE") process.stdout.write("", () => process.exit());
        return undefined;
      }),
    );

  jobs
    .command("cron")
    .description("print the lines that run the jobs from the system's cron")
    .addHelpText("after", examples("jobs cron"))
    .action(
      action(async ({ open, where }) => {
        const desk = await open();
        const prices = where.prices ? ["--prices", resolve(where.prices)] : [];
        const command = [process.execPath, ...process.argv.slice(1, 2), "--desk", desk.dir, ...prices];
        const lines = cronLines(jobsOf(desk.settings.schedule), command);
        if (lines.length === 0) say(terminalText(jobsDocument([]), voiceOf(desk)));
        return { json: { lines }, text: () => lines.join("\n") };
      }),
    );
}
