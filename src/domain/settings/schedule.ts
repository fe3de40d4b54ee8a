import * as z from "zod";
import { messageOf } from "../errors.ts";
import { JOB_KINDS, type Job, readJob } from "../schedule/job.ts";
import { isZone, ZONE_HINT } from "../schedule/timing.ts";

const LINE_HINT = 'Give one line, such as "sync every 5 minutes"';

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
      const complain = (message: string): void => context.addIssue({ code: "custom", path: ["jobs", name], message });
      if (!JOB_NAME.test(name)) complain('Name a job with up to 24 small letters, digits and "-", such as rent');
      try {
        readJob(name, line, timezone);
      } catch (error) {
        complain(messageOf(error));
      }
    }
  });

export const scheduleSchema = z.preprocess((value) => value || {}, section).prefault({});

export const jobsOf = ({ timezone, jobs }: z.output<typeof scheduleSchema>): Job[] =>
  Object.entries(jobs)
    .map(([name, line]) => readJob(name, line, timezone))
    .sort((a, b) => JOB_KINDS.indexOf(a.does) - JOB_KINDS.indexOf(b.does));
