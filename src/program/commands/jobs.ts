import { resolve } from "node:path";
import type { Command } from "commander";
import { action, examples, say, show } from "../../connectors/cli/action.ts";
import { cronLines } from "../../connectors/schedule/cron-lines.ts";
import { type JobResult, runJob } from "../../connectors/schedule/run-job.ts";
import type { Desk } from "../../desk/desk.ts";
import { type Standing, standingsOf } from "../../desk/jobs/standing.ts";
import { badInput } from "../../domain/errors.ts";
import type { Job } from "../../domain/schedule/job.ts";
import { localTime } from "../../domain/schedule/slots.ts";
import { jobsOf } from "../../domain/settings/schedule.ts";
import { didYouMean } from "../../domain/text.ts";
import { phrase, sentences, textOf } from "../../domain/words/phrase.ts";
import { blocks, bold, nextStep, red, table, warningLines } from "../../terminal/layout.ts";

const ADD_ONE = 'config set schedule.jobs.stops "sync every 5 minutes while the market is open"';

function jobNamed({ settings }: Desk, name: string): Job {
  const job = jobsOf(settings.schedule).find((each) => each.name === name);
  if (job) return job;
  const advice = didYouMean(name, Object.keys(settings.schedule.jobs)) || phrase("job.listed");
  throw badInput("UNKNOWN_JOB", sentences(phrase("job.unknown", { name }), advice));
}

function standingsText(jobs: Standing[]): string {
  if (jobs.length === 0) return nextStep("No job is scheduled. To add one:", ADD_ONE);
  const rows = jobs.map(({ name, does, state, problem, last, next, timezone }) => [
    ...[bold(name), does, problem ? red(state) : state],
    ...[last ? localTime(last.startedAt, timezone) : "never", localTime(next, timezone), timezone],
  ]);
  return blocks(
    table(["Job", "Does", "State", "Last", "Next", "Zone"], rows),
    warningLines(jobs.flatMap(({ name, problem }) => (problem ? `${name}: ${textOf(problem)}` : []))),
  );
}

const resultText = (result: JobResult): string =>
  "message" in result
    ? textOf(result.message)
    : `The job "${result.job}" is ${result.outcome === "busy" ? "already running" : "not due"}.`;

export function register(program: Command): void {
  const jobs = program
    .command("jobs")
    .description("show each scheduled job's last and next run")
    .addHelpText("after", examples("jobs", ADD_ONE, "jobs run stops", "jobs cron"))
    .action(
      action(async ({ open }) => {
        const standings = await standingsOf(await open());
        return { json: { jobs: standings }, text: () => standingsText(standings) };
      }),
    );

  jobs
    .command("run <name>")
    .description("run one job now; cash moves only for the periods that are owed")
    .option("--if-due", "do nothing unless its time has come")
    .addHelpText("after", examples("jobs run stops", "jobs run rent --if-due"))
    .action(
      action<{ ifDue?: boolean }>(async ({ args: [name], options, json, open }) => {
        const desk = await open();
        const result = await runJob(desk, jobNamed(desk, name), { force: !options.ifDue });
        if (result.outcome !== "failed") return { json: result, text: () => resultText(result) };
        // Cron mails what is written to standard error.
        if (!json) say(`The job "${name}" failed. ${textOf(result.message)}`);
        show({ json: result, text: () => "", exitCode: 1 }, json);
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
        if (lines.length === 0) say(standingsText([]));
        return { json: { lines }, text: () => lines.join("\n") };
      }),
    );
}
