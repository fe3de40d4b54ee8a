import * as z from "zod";
import { causeOf } from "../errors.ts";
import { JOB_KINDS, type Job, readJob } from "../schedule/job.ts";
import { isZone } from "../schedule/timing.ts";
import { hint } from "../words/hint.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";

const LINE_HINT = hint(phrase("job.line"));
const ZONE_HINT = hint(phrase("job.zone"));

// A name becomes a file's name, and some disks cannot tell capitals from small letters.
const JOB_NAME = /^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\d_-]{0,23}$/u;

export const zoneField = z.string(ZONE_HINT).trim().refine(isZone, ZONE_HINT);

const section = z
  .strictObject({
    timezone: zoneField.optional(),
    jobs: z
      .preprocess((value) => value || {}, z.record(z.string(), z.string(LINE_HINT).max(1000, LINE_HINT)))
      .default({}),
  })
  .superRefine(({ timezone, jobs }, context) => {
    for (const [name, line] of Object.entries(jobs)) {
      const complain = (said: Text): void =>
        context.addIssue({ code: "custom", path: ["jobs", name], message: hint(said) });
      if (!JOB_NAME.test(name)) complain(phrase("job.name"));
      try {
        readJob(name, line, timezone);
      } catch (error) {
        complain(causeOf(error));
      }
    }
  });

export const scheduleSchema = z.preprocess((value) => value || {}, section).prefault({});

export const jobsOf = ({ timezone, jobs }: z.output<typeof scheduleSchema>): Job[] =>
  Object.entries(jobs)
    .map(([name, line]) => readJob(name, line, timezone))
    .sort((a, b) => JOB_KINDS.indexOf(a.does) - JOB_KINDS.indexOf(b.does));
